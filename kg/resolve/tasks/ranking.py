"""The one rule that ranks a benchmark's commands, and decides which of them run the whole benchmark."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kg.harnesses.commands import Invocation
from kg.harnesses.known import config_stem, squashed
from kg.records.models import Page
from kg.resolve.entities import Command, RecordLinks, Scope, TaskClaim
from kg.resolve.rules import CommandRule, Rule
from kg.resolve.tasks.index import BIGBENCH_WRAPPER, Indexes, TaskIndex
from kg.resolve.tasks.remarks import Remarks
from kg.resolve.tasks.wording import PATTERNS

_WHOLE = (CommandRule.SAME_NAME, CommandRule.ONLY_TASK, CommandRule.SAME_DATA, CommandRule.GROUP_OF_PARTS)
_VARIANT = (CommandRule.OTHER_SETTING, CommandRule.WIDER, CommandRule.SIDE_TASK)
_SCOPE_ORDER = ("whole", "variant", "part")
_HARNESS_ORDER = ("lm_eval", "inspect_evals", "lighteval", "helm", "opencompass", "mteb")


class _Names:
    """What a benchmark is called, without case and punctuation."""

    def __init__(self, page: Page, links: RecordLinks) -> None:
        self._id = squashed(page.id)
        self._family = squashed(page.lineage.family or "")
        titles = {self._id, squashed(page.name.partition("(")[0])} - {""}
        # Records list the names of their parents and their variants among their aliases.
        aliases = (squashed(alias) for alias in page.aliases if not self.is_wider(alias))
        self._own = titles | {alias for alias in aliases if not alias.startswith(tuple(titles))}
        self._text = squashed(" ".join((page.id, page.name, *page.aliases)))
        self._is_subset = page.page_kind == "subset"
        # Its only language narrows nothing: `crows_pairs_english` is all of an English benchmark.
        languages = links.languages if len(links.languages) == 1 else ()
        self._language = {squashed(word) for each in languages for word in (each.code, each.label)}
        self._own |= {name + language for name in self._own for language in self._language}

    def include(self, name: str) -> bool:
        return squashed(name) in self._own

    def is_wider(self, name: str) -> bool:
        """`mmlu` is wider than `mmlu_anatomy`, and a family than its member."""
        plain = squashed(name)
        return plain == self._family or (plain != self._id and self._id.startswith(plain))

    def end(self, name: str) -> bool:
        return squashed(name).endswith(tuple(self._own))

    def extensions(self, name: str) -> set[str]:
        """What the name adds after one of the benchmark's: `en` in `xnli_en`."""
        plain = squashed(name)
        return {plain.removeprefix(own) for own in self._own if plain.startswith(own)}

    def is_selected_by(self, value: str) -> bool:
        """Whether a parameter's value picks this very benchmark, as `anatomy` does for `mmlu_anatomy`."""
        plain = squashed(value)
        is_in_name = plain in self._text and (len(plain) > 2 or self._id.endswith(plain))
        return self._is_subset or is_in_name or plain in ("all", *self._language)


@dataclass(frozen=True, slots=True)
class _Run:
    claim: TaskClaim
    invocation: Invocation
    # The name by which it is judged: a BIG-bench task without lm-eval's wrapper, a config without its method.
    name: str
    # Whether benchkg picked it from an OpenCompass folder whose configs run different things.
    is_picked: bool = False

    @property
    def is_in_own_field(self) -> bool:
        return not self.claim.pointer.endswith("/other")


class _HarnessRuns:
    """The runs that a record names in one harness. Each is judged beside the others."""

    def __init__(self, runs: list[_Run], index: TaskIndex, names: _Names, lacks_some: bool) -> None:
        """`lacks_some` is whether the record also names tasks here that have no command."""
        self._index, self._names, self._lacks_some = index, names, lacks_some
        # An OpenCompass folder holds other ways to run a benchmark, not its parts.
        self._nests = index.key != "opencompass"
        self._named = {run.invocation.target for run in runs if not names.is_wider(run.name)}
        self._has_namesake = any(names.include(run.name) for run in runs)
        outermost = [run for run in runs if not self._holders(run) and not names.is_wider(run.name)]
        leading = [run for run in outermost if run.is_in_own_field] or outermost
        self._leading = {squashed(run.name) for run in leading}
        self._all_data = set().union(*(index.data_of(run.invocation.target) for run in leading))

    def rule(self, run: _Run) -> Rule:
        """The first rule that applies, in the order of `CommandRule`."""
        names, target = self._names, run.invocation.target
        is_method = PATTERNS.chooses_method.fullmatch
        settings = [(key, value) for key, value in run.invocation.settings if not is_method(key)]
        foreign = [key for key, value in settings if not (value and names.is_selected_by(value))]
        if foreign:
            chooses = any(map(PATTERNS.chooses_items.fullmatch, foreign))
            return CommandRule.SELECTS_PART if chooses else CommandRule.OTHER_SETTING
        if names.include(run.name) or (settings and names.is_wider(run.name)):
            return CommandRule.SAME_NAME
        if names.is_wider(run.name):
            return CommandRule.WIDER
        if self._holders(run):
            return CommandRule.MEMBER
        data, extensions = self._index.data_of(target), names.extensions(run.name)
        configs = {squashed(config) for _, config in data}
        if len(configs) == 1 and configs <= extensions and self._index.has_other_subsets(target):
            return CommandRule.ONE_SUBSET
        is_aside = squashed(run.name) not in self._leading or (extensions and not run.is_in_own_field)
        if self._has_namesake or self._is_one_of_a_folder(run) or (is_aside and len(self._leading) < 2):
            return CommandRule.SIDE_TASK
        if len(self._leading) == 1:
            has_siblings = self._lacks_some and extensions and self._index.entries[target].kind == "task"
            return CommandRule.ONE_OF_SEVERAL if has_siblings else CommandRule.ONLY_TASK
        # Without configs, tasks on one dataset may still load different splits of it.
        if names.end(run.name) or (any(configs) and data == self._all_data):
            return CommandRule.SAME_DATA
        return CommandRule.ONE_OF_SEVERAL

    def whole_group(self, run: _Run) -> str | None:
        """The harness's group that has the benchmark's name and holds this part, if the record omits it."""
        unnamed = (group for group in self._holders(run) if group not in self._named)
        return min((group for group in unnamed if self._index.loads(group)), default=None)

    def _is_one_of_a_folder(self, run: _Run) -> bool:
        """Whether the benchmark's OpenCompass folder has configs for other things beside this one."""
        groups = () if self._nests else self._index.ancestors(run.invocation.target)
        folders = filter(self._names.include, groups)
        return run.is_picked or any(len(_stems(folder, self._index)) > 1 for folder in folders)

    def _holders(self, run: _Run) -> list[str]:
        groups = self._index.ancestors(run.invocation.target) if self._nests else ()
        own = (group for group in groups if group in self._named or self._names.include(group))
        return [group for group in own if len(self._index.members(group)) > 1]


def ranked_commands(page: Page, links: RecordLinks, index: Indexes) -> tuple[Command, ...]:
    """Each distinct command once, the best first. docs/harnesses.md gives the order in words."""
    if not any(claim.invocations for claim in links.claims):
        return ()
    names = _Names(page, links)
    dataset = links.location and (links.location.inside or links.location).key

    def order(judged: tuple[_Run, Rule]) -> tuple[int, ...]:
        run, rule = judged
        traits = run.invocation.traits
        return (
            _SCOPE_ORDER.index(_scope(rule)),
            bool(run.invocation.blanks) or "judge-config" in traits,
            not run.is_in_own_field,
            not (run.claim.task and any(place.key == dataset for place in run.claim.task.datasets)),
            _HARNESS_ORDER.index(run.invocation.harness),
            "judge" in traits,
            "base-model" in traits,
            run.claim.harness.key == "bigbench",
        )

    by_line: dict[str, list[tuple[_Run, Rule]]] = defaultdict(list)
    # The sort is stable, so the record's own order settles what is left.
    for run, rule in sorted(_judged(links.claims, names, index), key=order):
        by_line[run.invocation.line].append((run, rule))
    remarks = Remarks(page, links.claims)
    commands = []
    for rank, same in enumerate(by_line.values(), 1):
        (run, rule), claims = same[0], tuple(dict.fromkeys(other.claim for other, _ in same))
        invocation = run.invocation
        name = run.claim.name if invocation.harness == "opencompass" else invocation.target
        task, harness = name + invocation.suffix, index(invocation.harness).harness
        quoted = remarks.about(claims)
        commands.append(Command(rank, harness, task, invocation, _scope(rule), rule, claims, quoted))
    return tuple(commands)


def _scope(rule: Rule) -> Scope:
    return "whole" if rule in _WHOLE else "variant" if rule in _VARIANT else "part"


def _judged(claims: Sequence[TaskClaim], names: _Names, index: Indexes) -> Iterator[tuple[_Run, Rule]]:
    by_harness = defaultdict(list)
    for claim in claims:
        for invocation in claim.invocations:
            by_harness[invocation.harness].append(_run(claim, invocation, index(invocation.harness)))
    for key, runs in by_harness.items():
        lacks_some = any(claim.harness.key == key and not claim.invocations for claim in claims)
        harness = _HarnessRuns(runs, index(key), names, lacks_some)
        for run in runs:
            rule = harness.rule(run)
            yield run, rule
            if rule == CommandRule.MEMBER and run.is_in_own_field and (group := harness.whole_group(run)):
                yield _Run(run.claim, index(key).invocation(group), group), CommandRule.GROUP_OF_PARTS


def _run(claim: TaskClaim, invocation: Invocation, index: TaskIndex) -> _Run:
    if wrapper := BIGBENCH_WRAPPER.fullmatch(invocation.target):
        return _Run(claim, invocation, wrapper[1])
    if invocation.harness != "opencompass" or claim.task is None:
        return _Run(claim, invocation, invocation.target)
    stem = config_stem(invocation.target)
    if claim.task.kind == "task":
        return _Run(claim, invocation, stem)
    stems = _stems(claim.task.name, index)
    if claim.task.kind == "tag" or len(stems) == 1 or squashed(stem) == squashed(claim.name):
        return _Run(claim, invocation, claim.name)
    return _Run(claim, invocation, stem, is_picked=True)


def _stems(folder: str, index: TaskIndex) -> set[str]:
    return {squashed(config_stem(name)) for name in index.members(folder) if index.loads(name)}
