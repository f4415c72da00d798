"""One reader a harness. Each has a function `read` from a `Source` to a `TaskList`."""
