"""One module for each kind of page. Its `files` maps the paths that it owns to what makes each."""
