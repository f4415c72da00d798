"""One benchmark in a reader's words: what its record says, and what was derived from which words."""

from kg.describe.aliases import canonical_ids
from kg.describe.commands import RunCommand, commands, with_notes
from kg.describe.derivations import Derivation, derivations
from kg.describe.facts import facts

__all__ = ["Derivation", "RunCommand", "canonical_ids", "commands", "derivations", "facts", "with_notes"]
