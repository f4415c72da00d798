"""Reads result files with Every Eval Ever's converters.

Nothing is written. Prints the number of scores, then the
seconds and CPU seconds that reading took once the converters were imported.
"""

import os
import sys
import time
from pathlib import Path

os.environ["HF_HUB_OFFLINE"] = "1"

folder = Path(sys.argv[1])
lm_eval_files, inspect_files = sorted(folder.glob("lm_eval/*")), sorted(folder.glob("inspect/*"))
if lm_eval_files:
    from every_eval_ever.converters.lm_eval.adapter import LMEvalAdapter
if inspect_files:
    from every_eval_ever.converters.inspect.adapter import InspectAIAdapter

start, cpu = time.perf_counter(), time.process_time()
logs = [log for path in lm_eval_files for log in LMEvalAdapter().transform_from_file(path, {})]
logs += [InspectAIAdapter().transform_from_file(path, {}) for path in inspect_files]
scores = sum(len(log.evaluation_results) for log in logs)
print(scores, time.perf_counter() - start, time.process_time() - cpu)
