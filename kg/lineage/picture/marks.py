"""Line styles and the signs for contamination and saturation. Shape says it all; colour repeats it."""

from dataclasses import dataclass
from html import escape
from math import hypot

Point = tuple[float, float]

INK = "#1c2430"
# Middle tones, which stand out from a light page and from a dark one.
RED, AMBER, GREEN, BLUE, PURPLE, TEAL = "#d9453c", "#b97c0a", "#2c9463", "#3d7fd6", "#9462d1", "#1a949c"
GREY = "#7d8795"


@dataclass(frozen=True)
class LineStyle:
    colour: str
    width: float
    dashes: str
    legend: str


LINES = {
    "succeeds": LineStyle("currentColor", 1.5, "", "successor"),
    "variant_of": LineStyle(PURPLE, 1.3, "6 3.5", "variant"),
    "member_of": LineStyle(BLUE, 1.7, ".1 3.6", "family member"),
    "sibling_of": LineStyle(TEAL, 1.4, "8 3 1 3", "mutual variants"),
    "alias_of": LineStyle("currentColor", 0.8, "", "alias: the same benchmark"),
}


def _ring(colour: str, fill: str = "none") -> str:
    return f'<circle cx="5.5" cy="5.5" r="4.6" fill="{fill}" stroke="{colour}" stroke-width="1.4"/>'


def _bars(filled: int, colour: str) -> str:
    bars = ["M.5 10.5v-4h2.6v4z", "M4.4 10.5v-7h2.6v7z", "M8.3 10.5V.5h2.6v10z"]
    return (
        f'<path d="{"".join(bars)}" fill="none" stroke="{colour}" stroke-width=".7"/>'
        f'<path d="{"".join(bars[:filled])}" fill="{colour}"/>'
    )


# Unknown is a question mark, never an empty gauge, which would read as safe.
_QUESTION = (
    '<path d="M3.7 4.2c0-2.4 3.7-2.4 3.7-.1 0 1.3-1.9 1.2-1.9 2.6m0 1.9v.1" fill="none" '
    'stroke="currentColor" stroke-width="1.2" stroke-linecap="round"/>'
)
_OUTLINE = 'fill="none" stroke="currentColor" stroke-opacity=".55" stroke-width=".8"/>'
RISK_SIGNS = {
    "low": _ring(GREEN),
    "medium": _ring(AMBER) + f'<path d="M5.5 .9a4.6 4.6 0 0 0 0 9.2z" fill="{AMBER}"/>',
    "high": _ring(RED, RED),
    "unknown": f'<circle cx="5.5" cy="5.5" r="5.3" {_OUTLINE}{_QUESTION}',
}
SATURATION_SIGNS = {
    "open": _bars(1, GREEN),
    "watch": _bars(2, AMBER),
    "saturated": _bars(3, RED),
    "unknown": f'<path d="M.5 .5h10v10H.5z" {_OUTLINE}{_QUESTION}',
}


def saturation_colour(saturation: str | None) -> str:
    return {"open": GREEN, "watch": AMBER, "saturated": RED}.get(saturation or "", GREY)


def score_bar(width: float, share: float, colour: str) -> str:
    """A bar whose full length is the best possible score."""
    return (
        f'<rect y="2" width="{width}" height="6" fill="none" stroke="{colour}" stroke-width=".7"/>'
        f'<rect y="2" width="{width * share:.1f}" height="6" fill="{colour}"/>'
    )


def score_ceiling(start: float, end: float, top: float, bottom: float, colour: str) -> str:
    """The range of a score. The dashed line is the best possible one."""
    stroke = f'stroke="{colour}" stroke-width=".6"'
    return (
        f'<path d="M{start:.1f} {top:.1f}H{end:.1f}" {stroke} stroke-dasharray="2 2"/>'
        f'<path d="M{start:.1f} {bottom:.1f}H{end:.1f}" {stroke}/>'
    )


def score_steps(points: list[Point], end: float, bottom: float, colour: str) -> str:
    """The area under a best score that rises at each point."""
    steps = f"M{points[0][0]:.1f} {points[0][1]:.1f}" + "".join(f"H{x:.1f}V{y:.1f}" for x, y in points[1:])
    steps += f"H{end:.1f}"
    area = f"{steps}V{bottom:.1f}H{points[0][0]:.1f}z"
    dots = "".join(f"M{x:.1f} {y:.1f}h.1" for x, y in points)
    return (
        f'<g class="lineage-scores" fill="none" stroke="{colour}">'
        f'<path d="{area}" fill="{colour}" fill-opacity=".2" stroke="none"/>'
        f'<path d="{steps}" stroke-width="1.3"/>'
        f'<path d="{dots}" stroke-width="4" stroke-linecap="round"/></g>'
    )


def score_mark(x: float, y: float, colour: str) -> str:
    star = "l1.5 3.6 3.9.3-3 2.6.9 3.8-3.3-2-3.3 2 .9-3.8-3-2.6 3.9-.3z"
    return f'<path class="lineage-best" d="M{x:.1f} {y - 5.6:.1f}{star}" fill="{colour}"/>'


def sign(markup: str, x: float, y: float) -> str:
    return f'<g transform="translate({x:.1f} {y:.1f})">{markup}</g>'


def _curve(points: list[Point], shift: Point = (0, 0)) -> str:
    first, *rest = (f"{x + shift[0]:.1f} {y + shift[1]:.1f}" for x, y in points)
    return f"M{first}C{' '.join(rest)}"


def _heading(points: list[Point]) -> Point:
    """The unit vector along which the curve arrives at its last point."""
    x, y = points[-1]
    for before_x, before_y in reversed(points):
        if length := hypot(x - before_x, y - before_y):
            return (x - before_x) / length, (y - before_y) / length
    return 1, 0


def _tip(points: list[Point], relation: str) -> str:
    (x, y), (along_x, along_y), colour = points[-1], _heading(points), LINES[relation].colour

    def corner(back: float, aside: float) -> str:
        return f"{x - back * along_x - aside * along_y:.1f} {y - back * along_y + aside * along_x:.1f}"

    if relation == "succeeds":
        return f'<path d="M{corner(0, 0)} {corner(7.5, 3.3)} {corner(7.5, -3.3)}z" fill="{colour}"/>'
    if relation == "member_of":
        outline = f"M{corner(0, 0)} {corner(4, 2.8)} {corner(8, 0)} {corner(4, -2.8)}z"
        return f'<path d="{outline}" fill="{colour}"/>'
    outline = f"M{corner(6, 3.2)} {corner(0.6, 0)} {corner(6, -3.2)}"
    return f'<path d="{outline}" stroke-width="1.3" stroke="{colour}"/>'


def line(points: list[Point], relation: str, title: str = "") -> str:
    """A chain of cubic curves from the parent to the child."""
    style, (along_x, along_y) = LINES[relation], _heading(points)
    if relation == "alias_of":
        path = "".join(_curve(points, (side * along_y, -side * along_x)) for side in (1.4, -1.4))
        tips = ""
    else:
        short = (points[-1][0] - 3 * along_x, points[-1][1] - 3 * along_y)  # So that the tip stays sharp.
        path = _curve([*points[:-1], short])
        tips = _tip(points, relation) + (_tip(points[::-1], relation) if relation == "sibling_of" else "")
    dashes = f' stroke-dasharray="{style.dashes}"' if style.dashes else ""
    ends = ' stroke-linecap="round"' if relation == "member_of" else ""
    return (
        f'<g class="lineage-{relation}" fill="none">{f"<title>{escape(title)}</title>" if title else ""}'
        f'<path d="{path}" stroke="{style.colour}" stroke-width="{style.width}"{dashes}{ends}/>{tips}</g>\n'
    )


def family_frame(x: float, y: float, width: float, height: float, outlined: bool = True) -> str:
    border = f' stroke="{BLUE}" stroke-opacity=".45"' if outlined else ""
    return (
        f'<rect class="lineage-family" x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
        f'rx="9" fill="{BLUE}" fill-opacity=".09"{border}/>'
    )
