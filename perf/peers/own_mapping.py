"""benchkg's mapping alone: records to sorted N-Triples, in batches on every core as in a build.

Arguments: RECORDS OUTPUT. Prints its seconds with reading the records, its seconds without, and the
number of triples.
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
from kg.workers import usable_cores, workers

RECORDS_IN_A_RUN = 125


def write_run(records, first):
    run = records[first : first + RECORDS_IN_A_RUN]
    lines = sorted_ntriples([triple for record in run for triple in StatedRecord(record, iris).triples])
    with output.open("ab", buffering=0) as stream:
        stream.write(lines)


iris, output, opened = Iris(DEFAULT_BASE), Path(sys.argv[2]), time.perf_counter()
output.write_bytes(b"")
files = find_record_files([Path(sys.argv[1])]).files
records = [reading.record for file in files for reading in read_records(file)]
gc.freeze()  # A build never holds all its records, so its collector never walks them.
start = time.perf_counter()
with workers(records, usable_cores()) as pool:
    for wait in [pool.start(write_run, first) for first in range(0, len(records), RECORDS_IN_A_RUN)]:
        wait()
end = time.perf_counter()
with output.open("rb") as stream:
    print(end - opened, end - start, sum(1 for _ in stream))
