"""The build: the one place that knows the order of steps."""

from kg.pipeline.report import BuildReport, LeftOut
from kg.pipeline.steps import Job, build, check

__all__ = ["BuildReport", "Job", "LeftOut", "build", "check"]
