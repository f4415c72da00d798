"""The limits on a query's size, time, memory and results, with the error message for each."""

import math
from dataclasses import dataclass
from http import HTTPStatus

from kg.errors import UsageError
from kg.server.refusal import Refusal

KB, MB = 1_000, 1_000_000
_LARGEST_SETTING = 1_000_000


@dataclass(frozen=True)
class Limits:
    """Each field is the flag of the same name."""

    max_query_kb: int = 100
    timeout: float = 60
    max_memory_mb: int = 1000
    max_result_mb: int = 50
    max_queries: int = 4

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if math.isnan(value) or not 0 < value <= _LARGEST_SETTING:
                flag = f"--{name.replace('_', '-')}"
                raise UsageError(f"{flag} must be above 0 and at most {_LARGEST_SETTING:,}, not {value}.")

    def __str__(self) -> str:
        return (
            f"A query may be {self.max_query_kb:,} kB long, run for {self.timeout:g} s, use "
            f"{self.max_memory_mb:,} MB of memory and give {self.max_result_mb:,} MB of results. "
            f"The server runs {self.max_queries:,} at once."
        )

    def query_too_long(self, in_url: bool) -> Refusal:
        return Refusal(
            HTTPStatus.REQUEST_URI_TOO_LONG if in_url else HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
            f"The query is longer than the limit of {self.max_query_kb:,} kB (--max-query-kb). "
            "Split it into shorter ones.",
        )

    def out_of_time(self) -> Refusal:
        return Refusal(
            HTTPStatus.GATEWAY_TIMEOUT,
            f"The query was stopped at the time limit of {self.timeout:g} s (--timeout). "
            "Narrow it, and look for patterns that share no variable.",
        )

    def out_of_memory(self) -> Refusal:
        return Refusal(
            HTTPStatus.UNPROCESSABLE_ENTITY,
            f"The query was stopped at the memory limit of {self.max_memory_mb:,} MB (--max-memory-mb). "
            "Give ORDER BY, GROUP BY and DISTINCT fewer rows, and look for patterns that share no variable.",
        )

    def result_too_large(self) -> Refusal:
        return Refusal(
            HTTPStatus.UNPROCESSABLE_ENTITY,
            f"The query was stopped at the result limit of {self.max_result_mb:,} MB (--max-result-mb). "
            "Ask for it in parts with LIMIT and OFFSET, or download the whole graph from dumps/graph.nt.",
        )

    def busy(self) -> Refusal:
        return Refusal(
            HTTPStatus.SERVICE_UNAVAILABLE,
            f"The server is busy: it is at its limit of {self.max_queries:,} at once (--max-queries). "
            "Try again in a few seconds.",
        )
