"""Has a harness's own registry load the tasks of printed commands, without data or a model.

It runs in the harness's environment, so it imports nothing of benchkg. Its argument is the harness's key,
and its input has one command a line. It prints each that does not load, and then exits with 1.
"""

import functools
import inspect
import itertools
import shlex
import sys
from collections.abc import Callable
from pathlib import Path

Loader = Callable[[list[str]], object]


def _values(words: list[str], flag: str) -> list[str]:
    following = words[words.index(flag) + 1 :]
    return list(itertools.takewhile(lambda word: not word.startswith("-"), following))


def lm_eval() -> Loader:
    from lm_eval.tasks import TaskManager

    known = dict.fromkeys(TaskManager().all_tasks)
    return lambda words: [known[name] for name in _values(words, "--tasks")]


def inspect_evals() -> Loader:
    from inspect_ai._util.registry import registry_lookup

    def load(words: list[str]) -> None:
        options = [word.partition("=")[0] for flag, word in itertools.pairwise(words) if flag == "-T"]
        for name in _values(words, "eval"):
            if (task := registry_lookup("task", name)) is None:
                raise LookupError(name)
            inspect.signature(task).bind(**dict.fromkeys(options))

    return load


def helm() -> Loader:
    from helm.benchmark.run_spec import get_run_spec_function
    from helm.common.object_spec import parse_object_spec

    find = functools.cache(get_run_spec_function)

    def load(words: list[str]) -> None:
        entry = parse_object_spec(_values(words, "--run-entries")[0])
        inspect.signature(find(entry.class_name)).bind(**entry.args)

    return load


def opencompass() -> Loader:
    import opencompass
    from mmengine.config import Config

    files = {file.stem: file for file in Path(opencompass.__file__).parent.glob("configs/datasets/**/*.py")}

    def load(words: list[str]) -> None:
        for argument in _values(words, "--datasets"):
            name, _, suffix = argument.partition("/")
            config = Config.fromfile(files[name], format_python_code=False)
            if not any(config[key] for key in config if key.endswith(suffix or "_datasets")):
                raise LookupError(f"{name} defines no dataset")

    return load


def lighteval() -> Loader:
    from lighteval.tasks.registry import Registry

    Registry.load_all_task_configs = staticmethod(functools.cache(Registry.load_all_task_configs))
    return lambda words: Registry(words[3], load_multilingual="--load-tasks-multilingual" in words)


def mteb() -> Loader:
    import mteb

    return lambda words: [mteb.get_task(name) for name in _values(words, "--tasks")]


def main() -> int:
    harnesses = (lm_eval, inspect_evals, helm, opencompass, lighteval, mteb)
    load = next(each for each in harnesses if each.__name__ == sys.argv[1])()
    lines, failures = sys.stdin.read().splitlines(), 0
    for line in lines:
        try:
            load(shlex.split(line))
        except Exception as error:
            failures += 1
            print(f"{line}\n    {type(error).__name__}: {error}", flush=True)
    print(f"{len(lines) - failures} of {len(lines)} commands load")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
