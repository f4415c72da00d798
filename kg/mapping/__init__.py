"""Records to triples, and triples back to records."""
