"""What a picture can add to each benchmark. None of it is lineage, so none of it is drawn as a line."""

from collections.abc import Callable

from kg.store import Node
from kg.vocab import BKG, DCAT, DCT, PROV, SKOS

_ROLES = ("creator", "maintainer", "host", "wrapper", "collaborator")


def _datasets(benchmark: Node) -> list[str]:
    pages = benchmark.node(BKG.dataset).texts(DCAT.landingPage)
    return sorted(page.partition("://")[2].removeprefix("www.") or page for page in pages)


def _publishers(benchmark: Node) -> list[str]:
    """Creators first, then the others with their role; each kind in the order that the record names them."""
    statement, publishers = benchmark.text(BKG.publisherText) or "", benchmark.objects(DCT.publisher)
    found: dict[str, tuple[int, int]] = {}
    for attribution in benchmark.nodes(PROV.qualifiedAttribution):
        agent, role = attribution.node(PROV.agent), attribution.notation(DCAT.hadRole)
        if agent.term in publishers:
            place = statement.find(attribution.text(BKG.evidence) or agent.label)
            order = (_ROLES.index(role) if role in _ROLES else len(_ROLES), place % (len(statement) + 1))
            found[agent.label] = min(order, found.get(agent.label, order))
    roles = {name: f" ({_ROLES[rank]})" for name, (rank, _) in found.items() if 0 < rank < len(_ROLES)}
    return [name + roles.get(name, "") for name in sorted(found, key=lambda name: (found[name], name))]


def _tasks(benchmark: Node) -> list[str]:
    tasks = []
    for claim in benchmark.nodes(BKG.taskClaim):
        check = claim.node(BKG.check).text(SKOS.notation)
        doubt = {"confirmed": "", "missing": " (not in the harness)"}.get(check or "", " (unconfirmed)")
        tasks.append(f"{claim.notation(BKG.harness)}: {claim.text(BKG.taskName)}{doubt}")
    return sorted(tasks, key=lambda task: (task.endswith(")"), task))


def _mentions(benchmark: Node) -> list[str]:
    distinct = set(benchmark.objects(BKG.notToBeConfusedWith))
    return sorted(
        f"{other.text(DCT.identifier)}{' (not this one)' if other.term in distinct else ''}"
        for other in benchmark.nodes(BKG.mentions)
    )


EXTRAS: dict[str, Callable[[Node], list[str]]] = {
    "datasets": _datasets,
    "publishers": _publishers,
    "tasks": _tasks,
    "mentions": _mentions,
}
CAPTIONS = {"datasets": "data", "publishers": "publisher", "tasks": "task", "mentions": "mentions"}
