"""A spinner and a progress bar on standard error. They, and rich, load only after a while."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from typing import TYPE_CHECKING, TextIO

from crew.cli.output import worded
from crew.model.language.message import Message

if TYPE_CHECKING:
    from rich.progress import Progress

PATIENCE = 0.4  # seconds before anything is shown
_ERASE_LINE = "\r\x1b[2K"


class Meter:
    """Counts finished steps, and writes lines without running into the bar."""

    def __init__(self) -> None:
        self.done = 0
        self.display: Progress | None = None

    def advance(self, steps: int = 1) -> None:
        self.done += steps
        if self.display:
            self.display.update(self.display.task_ids[0], completed=self.done)

    def write(self, line: str, stream: TextIO) -> None:
        erase = _ERASE_LINE if self.display and stream.isatty() else ""
        stream.write(f"{erase}{line}\n")
        stream.flush()


def _display(label: Message, total: int | None, bar: bool) -> Progress:
    from rich import progress as parts
    from rich.console import Console

    console = Console(stderr=True)
    columns = [
        parts.SpinnerColumn("line" if console.options.ascii_only else "dots"),
        parts.TextColumn("{task.description}", markup=False),
        *([parts.BarColumn(), parts.MofNCompleteColumn()] if bar else []),
        parts.TimeRemainingColumn() if total else parts.TimeElapsedColumn(),
    ]
    display = parts.Progress(
        *columns, console=console, transient=True, redirect_stdout=False, redirect_stderr=False
    )
    display.add_task(worded(label), total=total)
    return display


@contextmanager
def _after_a_while(make: Callable[[], Progress]) -> Iterator[Meter]:
    meter = Meter()
    if not sys.stderr.isatty():
        yield meter
        return
    lock, over = threading.Lock(), False

    def start() -> None:
        display = make()
        with lock:
            if not over and display.console.is_interactive:
                meter.display = display
                display.update(display.task_ids[0], completed=meter.done)
                display.start()

    timer = threading.Timer(PATIENCE, copy_context().run, [start])  # which has the language
    timer.daemon = True
    timer.start()
    try:
        yield meter
    finally:
        timer.cancel()
        with lock:
            over = True
            if meter.display:
                meter.display.stop()


@contextmanager
def spinner(label: Message) -> Iterator[None]:
    with _after_a_while(lambda: _display(label, None, bar=False)):
        yield


@contextmanager
def progress(label: Message, total: Callable[[], int | None]) -> Iterator[Meter]:
    """`total` counts the steps. It is called only if the bar is shown."""
    with _after_a_while(lambda: _display(label, total(), bar=True)) as meter:
        yield meter
