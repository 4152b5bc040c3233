"""The language of a run: `--lang`, or else the locale's for screens and English for JSON."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import pairwise, takewhile

from crew.model.language.choice import first_known
from crew.model.language.message import say
from crew.model.language.render import Language, speaking, spoken

_asked = ContextVar[Language | None]("asked", default=None)


def asked() -> Language | None:
    """By `--lang`."""
    return _asked.get()


@contextmanager
def language_for(args: Sequence[str]) -> Iterator[None]:
    """It is read from the words themselves, since a usage error comes before any option."""
    words = [part for word in takewhile("--".__ne__, args) for part in word.split("=", 1)]
    wanted = first_known(reversed([name for option, name in pairwise(words) if option == "--lang"]))
    token = _asked.set(wanted)
    try:
        with speaking(wanted or first_known(_locales()) or spoken()):
            _fit_streams()
            yield
    finally:
        _asked.reset(token)


def _locales() -> list[str]:
    """In gettext's order. As there, the locale C overrules `LANGUAGE`."""
    own = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not own and sys.platform == "win32":
        import locale

        own = locale.normalize((locale.getlocale()[0] or "").partition("_")[0])
    return [] if own in ("C", "POSIX") else [*os.environ.get("LANGUAGE", "").split(":"), own]


def _fit_streams() -> None:
    """A stream that cannot spell the language gets UTF-8, as a file does on another Windows."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.encoding != "utf-8":
            try:
                spoken().text(say("suit.green")).encode(stream.encoding)
            except UnicodeEncodeError:
                stream.reconfigure(encoding="utf-8", errors=stream.errors)
