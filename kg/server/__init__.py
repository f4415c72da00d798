"""The live site and its read-only SPARQL endpoint. `kg.server.lifecycle.serve` starts them."""
