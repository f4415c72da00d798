import subprocess
import sys

# The workers send results that take many writes, so the kill falls in the middle of one.
INTERRUPTED = """
import time
from kg.workers import workers

def long_result(shared):
    return bytes(20_000_000)

for _ in range(8):
    try:
        with workers(None, 2) as pool:
            for _ in range(40):
                pool.start(long_result)
            time.sleep(0.1)
            raise KeyboardInterrupt
    except KeyboardInterrupt:
        print("ended")
"""


def test_ending_a_worker_while_it_sends_its_result_blocks_nothing():
    done = subprocess.run([sys.executable, "-c", INTERRUPTED], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("ended\n" * 8, "")
