"""The entry of each record, for the site's lists and its search."""

from kg.describe.entries import Entry, read_entries
from kg.site.contents import Contents, once


@once
def entries(contents: Contents) -> dict[str, Entry]:
    return read_entries(contents.build)
