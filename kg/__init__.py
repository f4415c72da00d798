"""A checked, queryable knowledge graph of AI benchmarks."""
