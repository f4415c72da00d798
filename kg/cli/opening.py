"""Opening a build for a command that shows or publishes its licence verdicts or commands."""

import sys
from pathlib import Path

from kg.store import BuildFolder


def open_and_warn(folder: Path) -> BuildFolder:
    """Opens the build, and warns if an earlier release made it."""
    build = BuildFolder.open(folder)
    for warning in build.rebuild_warnings:
        print(f"Warning: {folder}: {warning}", file=sys.stderr)
    return build
