"""One benchmark in a reader's words: what its record says, and what was derived from which words."""

from kg.describe.commands import RunCommand, commands, with_notes
from kg.describe.derivations import Derivation, derivations
from kg.describe.facts import facts

__all__ = ["Derivation", "RunCommand", "commands", "derivations", "facts", "with_notes"]
