"""One module for each measurement. Its function `run(workspace)` yields rows of the results table."""
