"""The static linked-data site: rendered on demand by `Site`, and written whole by `write_site`."""

from kg.site.files import SiteFile
from kg.site.site import Site
from kg.site.writer import write_site

__all__ = ["Site", "SiteFile", "write_site"]
