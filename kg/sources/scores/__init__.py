"""Sources of scores, one module a result format."""
