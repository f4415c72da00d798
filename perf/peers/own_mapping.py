"""benchkg's mapping alone: records in memory to sorted N-Triples. Arguments: RECORDS OUTPUT.

Prints its seconds and the number of triples.
"""

import gc
import sys
import time
from pathlib import Path

from kg.mapping.iris import Iris
from kg.mapping.stated import StatedRecord
from kg.records import find_record_files, read_records
from kg.store.sorting import sorted_ntriples
from kg.vocab import DEFAULT_BASE

RECORDS_IN_A_RUN = 125

files = find_record_files([Path(sys.argv[1])]).files
records = [reading.record for file in files for reading in read_records(file)]
gc.freeze()  # A build never holds all its records, so its collector never walks them.
iris, start = Iris(DEFAULT_BASE), time.perf_counter()
with Path(sys.argv[2]).open("wb") as stream:
    for first in range(0, len(records), RECORDS_IN_A_RUN):
        run = records[first : first + RECORDS_IN_A_RUN]
        stream.write(
            sorted_ntriples([triple for record in run for triple in StatedRecord(record, iris).triples])
        )
seconds = time.perf_counter() - start
with Path(sys.argv[2]).open("rb") as stream:
    print(seconds, sum(1 for _ in stream))
