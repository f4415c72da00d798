"""Drawing a lineage in any format."""

from base64 import b64encode
from collections.abc import Callable
from html import escape
from pathlib import PurePath

from kg.errors import UsageError, did_you_mean
from kg.lineage.formats.data import data
from kg.lineage.formats.dot import dot
from kg.lineage.formats.html import html
from kg.lineage.formats.mermaid import mermaid
from kg.lineage.formats.printed import has_glyph, pdf, png
from kg.lineage.formats.text import text
from kg.lineage.graph import Lineage
from kg.lineage.labels import Cleaner
from kg.lineage.picture.figure import embedded_svg, standalone_svg
from kg.lineage.view import Options, select

# Each format, and the file extensions that mean it.
FORMATS = {
    "text": (".txt",),
    "svg": (".svg",),
    "png": (".png",),
    "pdf": (".pdf",),
    "dot": (".dot", ".gv"),
    "mermaid": (".mmd", ".mermaid"),
    "html": (".html", ".htm"),
    "json": (".json",),
}
BINARY_FORMATS = ("png", "pdf")
_WRITERS = {"text": text, "png": png, "pdf": pdf, "dot": dot, "mermaid": mermaid, "json": data}
_DEFAULTS = Options()


class Picture(bytes):
    """The bytes of a picture. A notebook shows it inline."""

    format = "svg"

    def __repr__(self) -> str:
        return self.decode() if self.format == "text" else f"<{self.format} picture, {len(self):,} bytes>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        if self.format in BINARY_FORMATS:
            return {"image/png" if self.format == "png" else "application/pdf": b64encode(self).decode()}
        if self.format == "html":
            frame = (
                f'<iframe sandbox="allow-scripts" width="100%" height="600" srcdoc="{escape(self.decode())}">'
            )
            return {"text/html": f"{frame}</iframe>"}
        if self.format == "mermaid":
            return {"text/markdown": f"```mermaid\n{self.decode()}```"}
        return {"image/svg+xml" if self.format == "svg" else "text/plain": self.decode()}


def format_of(path: PurePath) -> str | None:
    return next((name for name, endings in FORMATS.items() if path.suffix.lower() in endings), None)


def draw(
    lineage: Lineage,
    record_id: str | None = None,
    format: str = "svg",
    options: Options = _DEFAULTS,
    on_note: Callable[[str], object] | None = None,
) -> Picture:
    """One benchmark's lineage, or with no id the catalogue's.

    `on_note` is given a sentence for each record with characters that the format can't hold.
    """
    if format not in FORMATS:
        hint = did_you_mean(format, FORMATS)
        raise UsageError(f"There is no lineage format {format!r}; there are {', '.join(FORMATS)}.{hint}")
    if options.timeline and format in ("dot", "mermaid"):
        raise UsageError(
            f"The {format} format leaves the layout to its reader, so it has no timeline. Use svg."
        )
    view = select(lineage, record_id, options)
    cleaner = Cleaner(has_glyph if format in BINARY_FORMATS else None)
    view = view if format == "json" else cleaner.view(view)
    if format == "html":
        content = html(view, lineage, options, cleaner)
    elif format == "svg":
        content = standalone_svg(view).encode()
    else:
        content = _WRITERS[format](view)
    if on_note:
        for note in cleaner.notes():
            on_note(note)
    picture = Picture(content)
    picture.format = format
    return picture


def inline_svg(
    lineage: Lineage,
    record_id: str | None,
    url_of: Callable[[str], str | None],
    options: Options | None = None,
) -> str | None:
    """An `<svg class="lineage">` element for an HTML page; None for a benchmark with no lineage.

    Each card links to `url_of(id)`, unless that is None. The ink is the page's text colour. By default
    a benchmark's picture stops six links away, so that drawing every one of a long chain stays linear.
    """
    options = options or Options(depth=None if record_id is None else 6)
    view = select(lineage, record_id, options)
    if record_id is not None and not view.links:
        return None
    return embedded_svg(Cleaner().view(view), url_of)
