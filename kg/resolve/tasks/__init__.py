"""Linking a record's harness text to the tasks that the harnesses really have."""

from kg.resolve.tasks.linker import TaskLinker

__all__ = ["TaskLinker"]
