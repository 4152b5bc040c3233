"""Puts an answer, the style and the script into one file."""

import json
import re
from typing import Protocol

from crew.model.answers import Result
from crew.model.cards import Card
from crew.model.deal import Deal


class BlunderLike(Protocol):
    @property
    def index(self) -> int: ...
    @property
    def card(self) -> Card: ...
    @property
    def seat(self) -> int: ...
    @property
    def trick(self) -> int: ...
    @property
    def instead(self) -> tuple[Card, ...]: ...


class ReviewLike(Protocol):
    """What the page reads of a `Review`, which belongs to the solver."""

    @property
    def outcome(self) -> str: ...
    @property
    def blunder(self) -> BlunderLike | None: ...
    @property
    def result(self) -> Result | None: ...


def to_html(deal: Deal, answer: Result | ReviewLike) -> str:
    """A page that steps through `answer`, a `Result` or a `Review` of `deal`.

    The page is plain ASCII and loads nothing else. Raises `IllegalPlay` if the answer's line
    does not win this deal.
    """
    from crew.model.page.story import story_of

    story = story_of(deal, answer)
    return assemble(story.verdict + story.detail, story)


def assemble(title: str, story: object) -> str:
    """The page for a `Story`, of whatever game."""
    from dataclasses import asdict
    from html import escape
    from importlib.resources import files

    def read(name: str) -> str:
        return files("crew.model.page").joinpath(name).read_text(encoding="ascii")

    parts = {
        "title": escape(title).encode("ascii", "xmlcharrefreplace").decode(),
        "style": read("page.css"),
        "script": read("page.js"),
        # Without "<", no name can end the element that holds the data.
        "story": json.dumps(story, default=asdict, separators=(",", ":")).replace("<", "\\u003c"),
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: parts[slot[1]], read("page.html"))
