"""Reads claims from names, pasted text, lists, tables, model cards and result files."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from kg.answers.audit.claims import Claim, claims_of_line, claims_of_prose, claims_of_runs
from kg.answers.audit.tables import claims_of_table, heads_names
from kg.answers.names import Names
from kg.decoding import decode
from kg.errors import InputError
from kg.findings import Finding
from kg.records.raw import Unreadable
from kg.runs import Run
from kg.sources.file import SourceFile
from kg.sources.registry import SCORE_SOURCES, Source, source_of
from kg.sources.results import find_result_files, read_results
from kg.sources.scores.documents import has_front_matter
from kg.sources.scores.side_files import is_side_file
from kg.sources.syntax.front_matter import JSON_START
from kg.sources.tables.sheets import Sheet, read_sheets
from kg.sources.tables.table import is_table

MOST_CLAIMS = 50_000
_MOST_TEXT_BYTES = 10_000_000
_BINARY = re.compile(r"\A%PDF-|[\x00-\x06]")
_PASTED = "the text"
_PIPE_TABLE = re.compile(r"^[ \t|:]*-[- \t|:]*\|[- \t|:]*$", re.M)
_WORDS_OF_A_SENTENCE = 10
_NAMES_IN_JSON = re.compile(r'\s*\[\s*"')


class ClaimReader:
    """`notes` gathers what was left out on the way."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self.notes: list[str] = []

    def read(self, given: str | Path) -> list[Claim]:
        """A string is text, and never the name of a file."""
        if isinstance(given, Path):
            return self._folder(given) if given.is_dir() else self._file(given, None)
        if "\n" not in given.strip() and not (JSON_START.match(given) or _NAMES_IN_JSON.match(given)):
            return claims_of_line(given, self._names) if given.strip() else []
        with TemporaryDirectory() as folder:  # Some readers look for other files beside theirs.
            (path := Path(folder, "pasted")).write_bytes(given.encode(errors="replace"))
            return self._file(path, _PASTED)

    def _folder(self, folder: Path) -> list[Claim]:
        claims: list[Claim] = []
        for path in find_result_files([folder]):
            claims += claims_of_runs(self._runs(read_results(path)))
        if not claims:
            raise InputError(" ".join([f"{folder} holds no result file with a score.", *self.notes[:1]]))
        return claims

    def _file(self, path: Path, label: str | None) -> list[Claim]:
        with SourceFile(path) as file:
            file.name, earlier = label or file.name, len(self.notes)
            try:
                try:
                    claims = list(self._claims(file))
                except OSError as error:
                    raise file.cannot_open(error) from None
            except Unreadable as fault:
                place = f"{file.name}, line {fault.line}" if fault.line else file.name
                raise InputError(f"Could not read {place}: {fault.message} {fault.fix}") from None
        if not claims:
            usual = "Give one name on each line, or a table with a column headed benchmark."
            raise InputError(
                " ".join([f"There is no claim in {file.name}.", *self.notes[earlier:][:1], usual])
            )
        return claims

    def _claims(self, file: SourceFile) -> Iterator[Claim]:
        source: Source[Run | Finding] | None = source_of(file, SCORE_SOURCES[:-1])  # The last reads tables.
        is_document = has_front_matter(file) and file.suffix not in (".yaml", ".yml")
        if _NAMES_IN_JSON.match(file.head):
            yield from (claim for name in _json_names(file) for claim in claims_of_line(name, self._names))
        elif source and not is_document:
            yield from claims_of_runs(self._runs(source.read(file)))
        elif not is_document and _is_delimited(file):
            for sheet in read_sheets(file):
                yield from self._table(file, sheet, must_be_known=False)
        else:
            text = _text(file)
            if source:  # A model card has scores in its front matter, and more in its tables.
                with SourceFile(file.path) as again:
                    again.name = file.name
                    yield from claims_of_runs(self._runs(source.read(again)))
            yield from self._document(file, text)

    def _document(self, file: SourceFile, text: str) -> Iterator[Claim]:
        from kg.answers.audit.documents import read_document

        if text.count("\n") > MOST_CLAIMS and not has_front_matter(file):
            raise Unreadable("over-limit", f"It has more than {MOST_CLAIMS:,} lines.", "Audit it in parts.")
        document = read_document(text)
        if not document.is_marked_up:
            lines = list(filter(str.strip, text.splitlines()))
            for line in lines[bool(lines) and heads_names(lines[0], self._names) :]:
                yield from claims_of_line(line, self._names)
            return
        is_list = not document.tables and not has_front_matter(file)
        found = [
            (block[0][0], self._block([line for _, line in block], is_list)) for block in document.blocks
        ]
        if not all(claims for _, claims in found):
            self._note(
                file, None, "Of its prose, only known names and phrases such as “86.4% on MMLU” are read."
            )
        is_alone = len(document.tables) == 1 and not document.blocks
        for sheet in filter(lambda sheet: sheet.rows, document.tables):
            found.append((sheet.rows[0].line, self._table(file, sheet, must_be_known=not is_alone)))
        yield from (claim for _, claims in sorted(found, key=lambda pair: pair[0]) for claim in claims)

    def _block(self, lines: list[str], is_list: bool) -> list[Claim]:
        """Short lines are claims in a document that is only a list, or beside a line with a known name."""
        short = [line for line in lines if 0 < len(line.split()) < _WORDS_OF_A_SENTENCE]
        claims = [claim for line in lines if line.strip() for claim in claims_of_line(line, self._names)]
        known = [claim for claim in claims if self._names.match(claim.name).benchmark]
        if (is_list and short == lines) or any(claim.text.startswith(claim.name) for claim in known):
            return claims
        return claims_of_prose(" ".join(lines))

    def _table(self, file: SourceFile, sheet: Sheet, must_be_known: bool) -> list[Claim]:
        if not sheet.rows:
            return []
        claims, findings = claims_of_table(file, sheet, self._names, must_be_known)
        self._runs(finding for finding in findings if claims)
        if not claims:
            what = f"The sheet {sheet.name!r}" if sheet.name else "The table"
            self._note(file, sheet.rows[0].line, f"{what} names no benchmark, and is not read.")
        return claims

    def _runs(self, found: Iterable[Run | Finding]) -> list[Run]:
        runs = []
        for item in found:
            if isinstance(item, Run):
                runs.append(item)
            elif item.severity != "info":
                self.notes.append(_placed(item.file or "", item.line, item.message))
        return runs

    def _note(self, file: SourceFile, line: int | None, message: str) -> None:
        self.notes.append(_placed(file.name, line, message))


def _placed(file: str, line: int | None, message: str) -> str:
    return f"In {file}{f', line {line}' if line else ''}: {message}"


def _is_delimited(file: SourceFile) -> bool:
    """Cells copied from a spreadsheet are parted by tabs, whatever their headings."""
    lines = file.head.strip("\n").split("\n", 2)[:2]
    has_tabs = len(lines) == 2 and all("\t" in line.rstrip() for line in lines) and not lines[1][:1].isspace()
    return (is_table(file) or has_tabs) and not _PIPE_TABLE.search(file.head)


def _json_names(file: SourceFile) -> list[str]:
    with suppress(ValueError, RecursionError):
        names = json.loads(decode(file.read_bytes(_MOST_TEXT_BYTES), "replace"))
        if all(isinstance(name, str) for name in names):
            return [name for name in names if name.strip()]
    raise Unreadable("unknown-result-file", "It is no JSON list of names.", 'Write it as ["MMLU", "GSM8K"].')


def _text(file: SourceFile) -> str:
    content = file.read_bytes(_MOST_TEXT_BYTES)
    try:
        text = decode(content)
    except UnicodeDecodeError:
        text = decode(content.decode("windows-1252", "replace").encode(), "replace")
    is_data = JSON_START.match(text) or file.suffix in (".json", ".jsonl", ".eval")
    if is_data or _BINARY.search(text):
        what = (
            "a harness's side file, with no score" if is_side_file(file) else "damaged, or in no known format"
        )
        fix = "Give a list of names, a table, a model card or a result file."
        raise Unreadable("unknown-result-file", f"It is {what}.", fix)
    return text
