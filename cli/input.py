"""The FILE argument: a path, or - for standard input."""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BufferedReader
from pathlib import Path
from typing import Any

from crew.cli.output import complain
from crew.model.deal import Deal
from crew.model.dealing import difficulty_warning
from crew.model.errors import DealError
from crew.model.formats import files
from crew.model.formats.bga.download import HEAD, is_log
from crew.model.formats.json_reader import RECORD_KEYS, deck_warning
from crew.model.formats.json_syntax import bare_json, loads
from crew.model.formats.json_values import json_keys
from crew.model.formats.json_writer import deal_to_json
from crew.model.formats.streams import Numbered, records, whole_text
from crew.model.language.message import Message, say


def is_regular(file: Path) -> bool:
    """Whether `file` can be read twice, and without waiting for a writer."""
    return str(file) != "-" and file.is_file()


def open_input(file: Path) -> BufferedReader:
    if str(file) != "-":
        return file.open("rb")
    if sys.stdin is None:
        raise DealError(say("input.closed"))
    # Not sys.stdin.buffer: Python aborts on exit if a thread is still waiting on that.
    return open(sys.stdin.fileno(), "rb", closefd=False)


def read_deal(
    file: Path,
    attempt: int | None,
    *,
    rules: Sequence[str] | None = None,
    distress: bool = False,
) -> Deal:
    """The deal in `file`, with what `--rule` and `--distress` add."""
    with open_input(file) as stream:
        if stream.isatty():
            complain(say("input.prompt", windows=sys.platform == "win32"))
        data = files.whole_input(stream)
    deal = files.read_input(data, tuple(map(str, rules or ())), _warn, attempt)
    if not is_log(data) and files.is_json(text := whole_text(data, "deal")):
        _warn_of_json(loads(bare_json(text)))
    _warn(difficulty_warning(deal))
    if distress and not deal.distress:
        deal = replace(deal, distress=True)
    return deal


def deal_records(stream: BufferedReader, attempt: int | None) -> Iterator[Numbered]:
    """As `records`. A log from Board Game Arena is one."""
    if attempt is None and not is_log(stream.peek(HEAD)):
        return records(stream)
    deal = files.read_input(files.whole_input(stream), (), _warn, attempt)
    return iter([(1, json.dumps(deal_to_json(deal)))])


def warn_of_deck(deal: Deal) -> None:
    """For an answer that has no report to say it in."""
    _warn(deck_warning(deal))


def _warn(warning: Message | None) -> None:
    if warning:
        complain(say("command.warning", warning=warning))


def _warn_of_json(record: Any) -> None:
    if keys := json_keys(*(key for key in RECORD_KEYS if record.get(key) is not None)):
        _warn(say("caution.batch-keys", keys=keys))
