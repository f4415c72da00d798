"""Sources of benchmark records, one module a file format."""
