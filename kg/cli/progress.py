"""A progress bar on standard error, for work that turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_QUIET_SECONDS = 0.5
_SECONDS_BETWEEN_FRAMES = 0.1


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Yields `show(step, done, total)`; a total of 0 means not known. It draws only on a terminal."""
    next_frame = time.monotonic() + _QUIET_SECONDS
    bar, shown_step = None, None
    with ExitStack() as stack:

        def show(step: str, done: int, total: int) -> None:
            nonlocal bar, next_frame, shown_step
            due = time.monotonic() >= next_frame or (bar is not None and step != shown_step)
            if not (due and sys.stderr.isatty()):
                return
            if bar is None:
                from rich.console import Console
                from rich.progress import Progress

                # No refresh thread: the build forks.
                bar = stack.enter_context(
                    Progress(console=Console(stderr=True), auto_refresh=False, transient=True)
                )
            if step != shown_step:
                for task in bar.task_ids:
                    bar.remove_task(task)
                bar.add_task(step, total=total or None)
            bar.update(bar.task_ids[0], completed=done, refresh=True)
            next_frame, shown_step = time.monotonic() + _SECONDS_BETWEEN_FRAMES, step

        yield show
