"""`kg build`, less the two steps that Morph-KGC lacks: SHACL, and writing Turtle and JSON-LD.

Arguments: RECORDS BUILD. It still reads, links, maps, sorts, reports findings and writes the build folder.
"""

import sys

from kg.cli.main import main
from kg.pipeline import steps
from kg.validate import Validator


def leave_out(owner, name):
    getattr(owner, name)  # A step that has been renamed must not be measured unnoticed.
    setattr(owner, name, lambda *_, **__: [])


leave_out(Validator, "check_part")
leave_out(Validator, "check_whole")
leave_out(steps, "transcribe")
sys.argv[1:] = ["build", sys.argv[1], "-o", sys.argv[2]]
main()
