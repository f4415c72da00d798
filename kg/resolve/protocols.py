"""The protocol of a score: what was measured and how. Only scores with equal conditions compare."""

from typing import NamedTuple

from kg.harnesses.known import HARNESSES
from kg.phrasing import counted
from kg.resolve.scales import Scale, scale_of
from kg.resolve.score_links import ScoreLink, ScoreLinker
from kg.runs import Run, Score

# The settings that change the test itself, and not only the model that takes it.
_METHOD = ("configuration", "prompting", "tools", "cot", "use_cot", "chain_of_thought", "solver")
_UNITS = {None: "unit not stated", "fraction": "as a fraction"}


class Setup(NamedTuple):
    """What a run adds to the protocols of its scores. `configuration` is a source's words for the method."""

    source: str
    harness: str | None
    configuration: str | None

    @classmethod
    def of(cls, run: Run) -> "Setup":
        words = [
            value if key == "configuration" else f"{key} {value}"
            for key, value in run.settings
            if key in _METHOD
        ]
        return cls(run.source, run.harness, ", ".join(words) or None)


class ProtocolLinks(NamedTuple):
    link: ScoreLink
    scale: Scale
    shots: int | None
    conditions: str


def link_protocol(score: Score, setup: Setup, linker: ScoreLinker) -> ProtocolLinks:
    harness = setup.harness if setup.harness in HARNESSES else None
    link = linker.link(score, harness)
    scale = scale_of(score, setup.source, linker.records[link.benchmark].scoring if link.benchmark else None)
    shots = link.shots if score.shots is None else score.shots
    return ProtocolLinks(link, scale, shots, _conditions(score, setup, link, scale, shots))


def _conditions(score: Score, setup: Setup, link: ScoreLink, scale: Scale, shots: int | None) -> str:
    """The protocol in words, the same for all scores that may be ranked together."""
    # Cards and tables spell one benchmark in many ways, so their spelling sets no scores apart.
    is_own_task = setup.harness or link.scope == "part" or link.basis not in ("name", "id")
    harness = None if score.task.startswith(f"{setup.harness}/") else setup.harness
    task = " ".join(filter(None, [harness, score.task if is_own_task else None]))
    limited, unit = score.is_limited or link.is_limited_run, scale.unit or score.unit
    limit = "limited run" if score.items is None else f"limited to {counted(score.items, 'item')}"
    words = [
        task,
        score.subset,
        score.task_version and f"version {score.task_version}",
        scale.measure or "metric not stated",
        score.filter,
        "shots not stated" if shots is None else f"{shots}-shot",
        *(() if is_own_task else link.remarks),
        setup.configuration,
        score.split and f"{score.split} split",
        "chat template" if score.chat_template else None,
        limit if limited else None,
        None if scale.factor else _UNITS.get(unit, f"in {unit}"),
    ]
    return " · ".join(word for word in dict.fromkeys(words) if word)
