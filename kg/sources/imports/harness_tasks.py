"""`kg add --harness`: one draft for each benchmark that the harnesses can run, from their snapshots."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from kg.errors import UsageError
from kg.findings import Finding, Note
from kg.harnesses.benchmarks import HarnessBenchmark, benchmarks_of, listed_benchmarks
from kg.harnesses.known import HARNESSES, harness_key, squashed
from kg.harnesses.snapshot import Snapshot, load_harness, snapshot_file
from kg.phrasing import counted
from kg.sources.draft import Draft

# Findings give this in the place of a file.
PLACE = "--harness"
# Where harnesses differ on a paper or a dataset, the earlier one's fills the field.
_ORDER = ("inspect_evals", "lm_eval", "opencompass", "helm", "lighteval", "mteb")
_HUB = "https://huggingface.co/datasets/"
_SUBTITLE = re.compile(r": | - | ?\((?=[^()]{15,}\)$)")
_ARXIV = re.compile(r"(?:arxiv\.org/\w+|huggingface\.co/papers)/(\d{4}\.\d{4,5})")
# A harness's words for these are never better than a record's own.
_GAP_FILLERS = ("name", "summary", "subcategory", "publisher.url", "dataset.subsets", "lineage.variants")
_CATEGORIES = {"safeguards": "safety"}


def chosen_harnesses(names: Sequence[str]) -> set[str]:
    keys = {key for name in names for key in (_ORDER if name.lower() == "all" else [harness_key(name)])}
    if "bigbench" in keys:
        raise UsageError(
            "BIG-bench has no task list of its own. --harness lm_eval adds it, as lm-eval runs it."
        )
    return keys


def read(harnesses: Collection[str], snapshot_folders: Sequence[Path]) -> Iterator[Draft | Finding]:
    """Ids and names come from all harnesses, so they are the same whichever is added first."""
    snapshots = {key: load_harness(key, snapshot_folders) for key in _ORDER}
    for key in sorted(harnesses):
        yield from _unfiled(snapshots[key], snapshot_file(key, snapshot_folders))
    groups = _by_benchmark(snapshots)
    names = _names(groups)
    wanted = {key: [each for each in group if each.harness in harnesses] for key, group in groups.items()}
    variants = defaultdict(list)
    for row in listed_benchmarks().values():
        if "variant_of" in row and wanted.get(row["id"]):
            variants[row["variant_of"]].append(names[row["id"]])
    for record_id, group in wanted.items():
        if group:
            draft = Draft(PLACE, None, _credit(group[0], snapshots), other_names=[record_id])
            draft.tasks = [f"{each.harness}:{task}" for each in groups[record_id] for task in each.tasks]
            draft.gap_fillers = _GAP_FILLERS
            draft.put("name", names[record_id])
            draft.offer("lineage.variants", variants[record_id])
            _describe(draft, group)
            _add_sources(draft, group, snapshots)
            if group[0].harness == "mteb":
                _describe_mteb_task(draft, group[0], snapshots["mteb"])
            yield draft


def _unfiled(snapshot: Snapshot, file: Path) -> Iterator[Finding]:
    """Format 1 doesn't say which benchmark a task belongs to. That is known only for the shipped names."""
    names = sorted(name for name, entry in snapshot.entries.items() if not entry.benchmark)
    if names and snapshot.format_version == 1:
        message = (
            f"This older snapshot gives no benchmark for {counted(len(names), 'name')}, such as {names[0]!r}."
        )
        fix = f"Write it again with `kg import {snapshot.harness} SOURCE`, and add again."
        yield Note("unfiled-tasks", "", message, fix).at(str(file), None, None)


def _by_benchmark(snapshots: Mapping[str, Snapshot]) -> dict[str, list[HarnessBenchmark]]:
    ids = {key: row["id"] for key, row in listed_benchmarks().items()}
    groups = defaultdict(list)
    for snapshot in snapshots.values():
        for benchmark in benchmarks_of(snapshot):
            key = squashed(benchmark.id)
            if snapshot.harness == "mteb":
                # MTEB's HellaSwag is a retrieval task made from HellaSwag, and no way to run that.
                groups[f"{ids[key]}_mteb" if key in ids else benchmark.id].append(benchmark)
            else:
                groups[ids.setdefault(key, benchmark.id)].append(benchmark)
    return groups


def _names(groups: Mapping[str, Sequence[HarnessBenchmark]]) -> dict[str, str]:
    """A name that would also be another benchmark's gives way to the harness's full title, or to the id."""
    listed = {row["id"]: row["name"] for row in listed_benchmarks().values() if "name" in row}
    names = {
        record_id: listed.get(record_id) or _name(record_id, group) for record_id, group in groups.items()
    }
    holders = Counter(key for pair in names.items() for key in set(map(squashed, pair)))
    for record_id, name in names.items():
        if holders[squashed(name)] > 1 and record_id not in listed and squashed(name) != squashed(record_id):
            title = groups[record_id][0].about.title
            names[record_id] = title if title and squashed(title) not in holders else record_id
    return names


def _name(record_id: str, group: Sequence[HarnessBenchmark]) -> str:
    if group[0].harness == "mteb":
        return group[0].folder if record_id == group[0].id else f"{group[0].folder} (MTEB)"
    whole = [each for each in group if each.is_whole_folder]
    titles = [_SUBTITLE.split(each.about.title)[0] for each in whole if each.about.title]
    # A paper's title often opens with the name, as in "BLiMP: The Benchmark of ...".
    spellings = [*titles, *(_SUBTITLE.split(each.about.paper_title)[0] for each in whole)]
    spellings += [each.folder.rpartition("/")[2] for each in whole]
    spellings += [dataset.rpartition("/")[2] for each in whole for dataset in each.datasets]
    own = [text for text in spellings if squashed(text) == squashed(record_id)]
    # lighteval capitalises a file's name, as in "Mmlu", which says nothing of the real spelling.
    careful = [text for text in own if not text.islower() and not text.istitle()]
    # "Finance MCQ" is what is left of `arabic_finance_mcq` under the heading of HELM's Arabic leaderboard.
    full = [text for text in titles if text in own or not squashed(record_id).endswith(squashed(text))]
    return next(iter([*careful, *full, *own]), record_id)


def _describe(draft: Draft, group: Sequence[HarnessBenchmark]) -> None:
    for harness in dict.fromkeys(each.harness for each in group):
        tasks = (task for each in group if each.harness == harness for task in each.tasks)
        draft.put(f"harness.{harness}", ", ".join(dict.fromkeys(tasks)))
    # Inspect gives two papers in one text where an eval holds two benchmarks.
    papers = [each.about for each in group if each.about.paper_url.count("://") == 1]
    papers.sort(key=lambda about: not _ARXIV.search(about.paper_url))
    if papers:
        draft.offer("paper", papers[0].paper_url)
        same = (about for about in papers if _paper_key(about.paper_url) == _paper_key(papers[0].paper_url))
        draft.offer("paper.title", [about.paper_title for about in same])
    for each in group:
        about = each.about
        draft.offer("huggingface", len(each.datasets) == 1 and each.datasets[0])
        draft.offer("url", not about.homepage.startswith(_HUB) and about.homepage)
        draft.offer("dataset.subsets", list(each.subsets))
        draft.offer("dataset.license", about.licence)
        draft.offer("category", _CATEGORIES.get(about.category.lower(), about.category))
        is_telling = _SUBTITLE.search(about.title) or draft.fields["name"] == draft.other_names[0]
        if each.is_whole_folder and is_telling and squashed(about.title) != squashed(draft.fields["name"]):
            draft.offer("summary", about.title)


def _paper_key(url: str) -> str:
    return match[1] if (match := _ARXIV.search(url)) else url


def _describe_mteb_task(draft: Draft, task: HarnessBenchmark, snapshot: Snapshot) -> None:
    entry = snapshot.entries[task.folder]
    draft.put("category", "embedding")
    draft.offer("dataset.source_datasets", list(entry.adapted_from))
    draft.offer("lineage.successors", list(entry.superseded_by))
    draft.offer("status", "superseded" if entry.superseded_by else None)


def _credit(benchmark: HarnessBenchmark, snapshots: Mapping[str, Snapshot]) -> str:
    harness = f"{HARNESSES[benchmark.harness].name} {snapshots[benchmark.harness].version or ''}".strip()
    return f"{harness}: {benchmark.folder}"


def _add_sources(draft: Draft, group: Sequence[HarnessBenchmark], snapshots: Mapping[str, Snapshot]) -> None:
    """Credits each harness, and keeps the papers and datasets that found no place in a field."""
    sources = [{"title": _credit(each, snapshots), "url": HARNESSES[each.harness].url} for each in group]
    seen = {*map(_paper_key, draft.fields.get("paper", ())), *draft.fields.get("huggingface", ())}
    for each in group:
        harness = HARNESSES[each.harness].name
        papers = filter(None, re.split(r",(?=https?://)", each.about.paper_url))
        others = {_paper_key(url): {"title": f"A paper that {harness} cites", "url": url} for url in papers}
        others |= {
            name: {"title": f"Data that {harness} loads", "url": _HUB + name} for name in each.datasets
        }
        sources += [source for key, source in others.items() if key not in seen]
        seen |= others.keys()
    draft.fields["sources"] = sources
