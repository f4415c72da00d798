"""What reading one value can come to, other than the value itself."""

from typing import Any, NamedTuple


class Refused(Exception):
    """The value can't be read. `problem` completes the sentence "FIELD is VALUE, …"."""

    def __init__(self, code: str, problem: str, fix: str) -> None:
        super().__init__(problem)
        self.code, self.problem, self.fix = code, problem, fix


class Remarked(NamedTuple):
    """The value is read, and its writer should be told how."""

    value: Any
    code: str
    problem: str
    fix: str
