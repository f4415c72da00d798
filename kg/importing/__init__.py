"""`kg add`: turns tables, dataset cards, Croissant files and harness indexes into record files."""

from kg.importing.adding import AddReport, add

__all__ = ["AddReport", "add"]
