"""Puts a report, the style and the script into one file."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from html import escape
from importlib.resources import files
from typing import TypeAlias

from crew.cli.report.answers import report_of
from crew.cli.report.records import Report, as_json
from crew.model.answers import Result
from crew.model.check import check
from crew.model.deal import Deal, expect_any_deal, expect_deal
from crew.model.errors import IllegalPlay
from crew.model.language.message import Argument, say, together
from crew.model.language.render import Language, spoken
from crew.model.referee.setup import check_setup, with_setup
from crew.model.translating import with_lang
from crew.solver.analysis.answers import Explanation, Review

Paged: TypeAlias = Result | Review | Explanation
# Modules, each after those that it imports.
_SCRIPTS = (
    "words.js",
    "patch.js",
    "pieces.js",
    "table.js",
    "lines.js",
    "panels.js",
    "replay.js",
    "page.js",
)
# The keys of what the table's scripts say by themselves.
TABLE_WORDS = (
    "page.",
    "suit.",
    "term.",
    "list.",
    "name.omega",
    "title.setup",
    "particle.",
    "sound.",
)


@with_lang
def to_html(deal: Deal, answer: Result | Review | Explanation, *, lang: str | None = None) -> str:
    """A page that steps through `answer`, a `Result`, `Review` or `Explanation` of `deal`.

    The page is plain ASCII and loads nothing else. Raises `IllegalPlay` if the answer's line
    does not win this deal, or its nearest miss cannot be played in it.
    """
    expect_any_deal(deal)
    if not isinstance(answer, Result | Review | Explanation):
        kind = type(answer).__name__
        raise TypeError(f"a page shows a Result, a Review or an Explanation, not {kind}")
    sampled = deal.hidden or (deal.unstated and getattr(answer, "odds", None))
    return page_of(report_of(deal, (_ruled_hidden if sampled else _ruled)(deal, answer)))


def _ruled_hidden(deal: Deal, answer: Paged) -> Paged:
    from crew.model.hidden.knowledge import knowledge_of

    if isinstance(answer, Explanation):
        return _ruled(expect_deal(deal), answer)
    fits = knowledge_of(deal)
    if fits.whole and (fits.count == 1 or not answer.odds):
        return _ruled(fits.whole, answer)
    if answer.odds is None or answer.odds.completions != fits.count:
        raise IllegalPlay(say("page.other-deal"))
    if isinstance(answer, Review) or deal.begun:
        return replace(answer, ruling=check(deal))
    return replace(answer, ruling=None)


def _ruled(deal: Deal, answer: Paged) -> Paged:
    """A caller's answer may lack its rulings, or belong to another deal."""
    ruling = check(deal) if deal.played or not deal.open_choices() else None
    if deal.played and ruling and ruling.status == "illegal":
        raise IllegalPlay(together(ruling.reason))
    if isinstance(answer, Review):
        result = answer.result
        if result and result.setup:
            # The win leaves the game as played, so only the hands and its own set-up bind it.
            fresh = with_setup(replace(deal, played=(), communications=()), result.setup)
            result = _refereed(fresh, result, as_stated=True)
        answer = replace(answer, result=result, ruling=ruling or answer.ruling)
    elif isinstance(answer, Explanation):
        if answer.nearest_miss:
            check_setup(deal, answer.nearest_miss.setup)  # the report replays its cards
        answer = replace(answer, ruling=ruling)
    elif answer.setup:
        answer = _refereed(deal, answer)
    else:
        rescue = answer.rescue and _refereed(replace(deal, handover=True), answer.rescue)
        answer = replace(answer, ruling=ruling, rescue=rescue)
    return answer


def _refereed(deal: Deal, result: Result, *, as_stated: bool = False) -> Result:
    ruling = check(deal, None if as_stated else result.setup, result.line or ())
    if ruling.status != "won":
        raise IllegalPlay(together(say("page.no-win"), ruling.reason))
    return replace(result, ruling=ruling)


def page_of(report: Report) -> str:
    def read(name: str) -> str:
        return files("crew.cli.web").joinpath(name).read_text(encoding="ascii")

    def markup(said: Argument) -> str:
        return escape(spoken().text(said)).encode("ascii", "xmlcharrefreplace").decode()

    slots = {
        "language": spoken().code,
        "title": markup(report.headline.said),
        "no_script": markup(say("page.no-script")),
        "style": read("table.css") + read("replay.css"),
        "shapes": read("shapes.svg"),
        "script": _joined(map(read, _SCRIPTS)),
        "words": entries_for(TABLE_WORDS, [spoken()]),
        # Without the time taken, the same answer always gives the same page.
        "report": _embedded(as_json(report._replace(effort=None))),
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: slots[slot[1]], read("page.html"))


def entries_for(prefixes: tuple[str, ...], languages: Iterable[Language]) -> str:
    """That part of each catalogue, for a page's element `words`."""
    return _embedded(
        {
            each.code: {
                key: entry for key, entry in each.entries.items() if key.startswith(prefixes)
            }
            for each in languages
        }
    )


def _embedded(data: object) -> str:
    """Without "<", no name can end the element that holds it."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def _joined(modules: Iterable[str]) -> str:
    """One script, since a page that loads nothing cannot import. It needs no types."""
    script = re.sub(r"(?ms)^ */\*\*.*?\*/\n?", "", "\n".join(modules))
    return re.sub(r"(?m)^(import [^;]*;\n|export )", "", script)
