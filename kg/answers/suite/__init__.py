"""A small set of sound benchmarks to run, with the reasons for it.

print(suite(Profiles(build), topics=["math"], harness="lm_eval").render("shell"))
"""

from kg.answers.suite.picker import DEFAULT_SIZE, suite
from kg.answers.suite.report import FORMATS, Suite

__all__ = ["DEFAULT_SIZE", "FORMATS", "Suite", "suite"]
