"""Sends an answer to standard output or to a web page. Each screen is loaded only if it is used."""

from pathlib import Path
from typing import Any, NoReturn

import typer

import crew
from crew.cli.input import warn_of_deck
from crew.cli.output import STATUS, Misuse, print_json
from crew.cli.progress import spinner
from crew.cli.questions import QUESTIONS, Options, ask
from crew.model.formats.json_writer import about
from crew.model.language.message import Verbatim, say


def respond(deal: crew.Deal, options: Options, as_json: bool, page: Path | None = None) -> NoReturn:
    """Asks, shows the answer, and ends the command with its status."""
    conclude(deal, options, consider(deal, options, page), as_json)


def consider(deal: crew.Deal, options: Options, page: Path | None) -> Any:
    with spinner(QUESTIONS[options.ask].doing):
        answer = ask(deal, options)
    if page is not None:
        from crew.model.formats.saving import save

        save({page: crew.to_html(deal, answer)})
    return answer


def conclude(
    deal: crew.Deal, options: Options, answer: Any, as_json: bool, **fields: object
) -> NoReturn:
    """`fields` are added to the JSON."""
    if as_json:
        warn_of_deck(deal)
        print_json(about(deal) | crew.to_json(answer) | fields)
    else:
        from crew.cli.report.answers import report_of
        from crew.cli.terminal.layout import show
        from crew.cli.terminal.report import report_view

        show(report_view(report_of(deal, answer)))
    # A review's other outcomes are all ways of losing.
    raise typer.Exit(STATUS.get(getattr(answer, QUESTIONS[options.ask].outcome), STATUS["lost"]))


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
