"""Publishers and authors out of a record's prose."""

from kg.resolve.agents.bodies import Body
from kg.resolve.agents.people import authors
from kg.resolve.agents.publishers import Agents

__all__ = ["Agents", "Body", "authors"]
