"""Benchmark records: their models, and the rules that give each field its type."""
