"""Reading users' files. Each file format is one module, listed in `registry`."""
