"""Publishers and authors out of a record's prose."""

from kg.resolve.agents.people import authors
from kg.resolve.agents.publishers import Agents
from kg.resolve.agents.table import Body

__all__ = ["Agents", "Body", "authors"]
