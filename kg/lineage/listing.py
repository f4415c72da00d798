"""The analysis as plain lists of ids."""

from kg.errors import UsageError
from kg.lineage.formats.data import encoded
from kg.lineage.graph import Lineage


def listed(lineage: Lineage, what: str, record_id: str | None, depth: int | None, format: str) -> bytes:
    """Ancestors, descendants, families or components. An id keeps the families or component that hold it."""
    if format not in ("text", "json"):
        raise UsageError(f"A list is written as text or json, not as {format}.")
    found: list[str] | list[list[str]] | dict[str, list[str]]
    if what in ("ancestors", "descendants"):
        if record_id is None:
            raise UsageError(f"Give the id of the benchmark whose {what} you want.")
        found = lines = (lineage.ancestors if what == "ancestors" else lineage.descendants)(record_id, depth)
    elif depth is not None:
        raise UsageError(f"A list of {what} has no depth. Leave it out.")
    elif what == "families":
        found = {head: ids for head, ids in lineage.families().items() if record_id in (None, head, *ids)}
        lines = [" ".join([f"{head}:", *ids]) for head, ids in found.items()]
    else:
        found = groups = [ids for ids in lineage.components() if record_id in (None, *ids)]
        lines = [" ".join(ids) for ids in groups]
    return encoded(found) if format == "json" else "".join(f"{line}\n" for line in lines).encode()
