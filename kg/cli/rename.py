import sys
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.options import RECORDS, ConfigOption
from kg.editing.renaming import rename
from kg.editing.transaction import unified_diff
from kg.phrasing import counted, printable


def command(
    old: Annotated[str, typer.Argument(metavar="OLD", help="The record's id.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="Its new id, which no record may have.")],
    path: Annotated[Path, typer.Argument(metavar="[PATH]", help="The catalogue's records.")] = RECORDS,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the changes, and write nothing.")] = False,
    config: ConfigOption = None,
) -> None:
    """Give a record a new id, mend the references to it, and leave an alias under the old id."""
    writes = rename(old, new, path, config, dry_run)
    for line in unified_diff(writes) if dry_run else (printable(str(file)) for file in writes):
        print(line)
    files = counted(len(writes), "file")
    done = f"Renamed {old} to {new} in {files}; {old} stays as an alias. Run `kg build` next."
    print(f"Would write {files}." if dry_run else done, file=sys.stderr)
