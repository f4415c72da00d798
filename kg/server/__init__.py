"""The live site and its read-only SPARQL endpoint. `kg.server.running.serve` starts them."""
