"""What `kg add` reads: descriptions of benchmarks in other formats, one module a format."""
