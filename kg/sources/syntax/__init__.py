"""Parsers for JSON, YAML and front matter that keep values as written and know their lines."""
