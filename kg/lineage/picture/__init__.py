"""The SVG picture. Graphviz only places boxes; all text and marks are drawn here, the same everywhere."""
