"""The build folder, and the graph in it."""

from kg.store.folder import BuildFolder
from kg.store.graph import Node, SortedGraph

__all__ = ["BuildFolder", "Node", "SortedGraph"]
