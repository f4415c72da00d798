"""What a picture can add to each benchmark. None of it is lineage, so none of it is drawn as a line."""

from collections.abc import Callable

from kg.store import Node
from kg.vocab import BKG, DCAT, DCT, SKOS


def _datasets(benchmark: Node) -> list[str]:
    pages = benchmark.node(BKG.dataset).texts(DCAT.landingPage)
    return [page.partition("://")[2].removeprefix("www.") or page for page in pages]


def _publishers(benchmark: Node) -> list[str]:
    return [agent.label for agent in benchmark.nodes(DCT.publisher)]


def _tasks(benchmark: Node) -> list[str]:
    tasks = []
    for claim in benchmark.nodes(BKG.taskClaim):
        check = claim.node(BKG.check).text(SKOS.notation)
        doubt = {"confirmed": "", "missing": " (not in the harness)"}.get(check or "", " (unconfirmed)")
        tasks.append(f"{claim.notation(BKG.harness)}: {claim.text(BKG.taskName)}{doubt}")
    return tasks


def _mentions(benchmark: Node) -> list[str]:
    distinct = set(benchmark.objects(BKG.notToBeConfusedWith))
    return [
        f"{other.text(DCT.identifier)}{' (not this one)' if other.term in distinct else ''}"
        for other in benchmark.nodes(BKG.mentions)
    ]


EXTRAS: dict[str, Callable[[Node], list[str]]] = {
    "datasets": _datasets,
    "publishers": _publishers,
    "tasks": _tasks,
    "mentions": _mentions,
}
CAPTIONS = {"datasets": "data", "publishers": "publisher", "tasks": "task", "mentions": "mentions"}
