"""Text to entities. Nothing here knows about RDF."""
