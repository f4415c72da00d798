"""One module a format. Each turns a view into bytes."""
