"""Answers that need no SPARQL: search the catalogue, audit a list of claims, and pick a suite."""
