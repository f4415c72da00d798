"""Runs the commands that benchkg prints in the real harnesses, on invented items: `./dev check-commands`."""
