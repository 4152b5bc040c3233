"""Sends an answer to standard output or to a web page. Each screen is loaded only if it is used."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import crew
from crew.cli.input import warn_of_deck
from crew.cli.output import Misuse, as_output, print_json
from crew.model.formats.json_writer import deck_to_json
from crew.model.formats.saving import save
from crew.model.language.message import Verbatim, say

if TYPE_CHECKING:
    from crew.cli.report.answers import Answer


def print_answer(deal: crew.Deal, answer: Answer, as_json: bool, **fields: object) -> None:
    """`fields` are added to the JSON."""
    if as_json:
        warn_of_deck(deal)
        print_json(deck_to_json(deal) | crew.to_json(answer) | fields)
        return
    from crew.cli.report.answers import report_of
    from crew.cli.terminal.layout import show
    from crew.cli.terminal.report import report_view

    show(report_view(report_of(deal, answer)))


def check_page_path(page: Path | None, source: Path) -> None:
    """Catches the likely mistakes before the time is spent on an answer."""
    if page is None:
        return
    if str(page) == "-":
        raise Misuse(say("usage.needs-a-file", option=Verbatim("--html")))
    if page.is_dir():
        raise Misuse(say("usage.page-is-a-folder", path=Verbatim(str(page))))
    if not page.parent.is_dir():
        raise Misuse(say("usage.page-has-no-folder", path=Verbatim(str(page.parent))))
    if page.exists() and source.exists() and page.samefile(source):
        raise Misuse(say("usage.overwrites", option=Verbatim("--html"), path=Verbatim(str(page))))


def save_page(
    page: Path | None, deal: crew.Deal, answer: crew.Result | crew.Review | crew.Explanation
) -> None:
    if page is not None:
        with as_output():
            save({str(page): crew.to_html(deal, answer)})
