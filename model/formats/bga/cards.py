"""The site's cards and tasks, as ours."""

import re
from typing import Any

from crew.model.cards import BIT, Card
from crew.model.errors import DealError, quoted
from crew.model.language.message import Verbatim, say
from crew.model.missions.task_cards import cards_by_id, task_words
from crew.model.missions.task_search import cards_saying
from crew.model.setup import ARROWS, NUMBERS, OMEGA, Task

_SUITS = dict(zip("12345", "BGPYR", strict=True))
_COLOURS = dict(zip("12345", ("blue", "green", "pink", "yellow", "submarine"), strict=True))
_TILES = {"": None, "o": OMEGA, **{n: n for n in NUMBERS}} | {
    f"i{number}": arrow for number, arrow in enumerate(ARROWS, 1)
}
FACE_DOWN = "7"  # in place of a colour


def card_of(card: dict[str, Any]) -> Card:
    colour, value = str(card["color"]), str(card["value"])
    if (code := _SUITS.get(colour, "") + value) not in BIT:
        raise DealError(say("bga.no-card", colour=quoted(colour, 9), value=quoted(value, 9)))
    return code


def card_task(task: dict[str, Any]) -> Task:
    if (tile := str(task.get("tile") or "")) not in _TILES:
        raise DealError(say("fault.no-such-token", given=quoted(tile, 9)))
    return Task(card_of(task), token=_TILES[tile])


def task_card(task: dict[str, Any], seats: int) -> Task:
    """By its words and its difficulty, since the site's numbers for the cards are not known."""
    text, small = _words(task["text"]), _words(task.get("subtext"))
    if re.search(r"(?i)\bx tricks|predict", f"{text} {small}"):
        secret = re.search(r"(?i)secret|hidden", f"{text} {small}")
        found = [cards_by_id()["predict-secret" if secret else "predict-open"]]
    else:
        found = cards_saying(f"{text} {small}", seats) or cards_saying(text, seats)
    difficulty = int(task["difficulty"])
    if len(found := [card for card in found if card.difficulty[seats] == difficulty]) != 1:
        given, cards = quoted(f"{text} {small}".strip(), 90), [task_words(c.id) for c in found]
        difficulty_ = Verbatim(str(difficulty)[:9])
        raise DealError(say("bga.no-task", given=given, difficulty=difficulty_, cards=cards))
    return Task(id=found[0].id)


def _words(text: Any, depth: int = 0) -> str:
    """A template with its values, in which a card without a value is its whole colour."""
    if not isinstance(text, dict) or depth > 6:
        return re.sub(r"&nbsp;|<[^<>]*>", " ", str("" if text is None else text)[:400])
    args = text.get("args") or {}
    if "value_symbol" in args:
        colour, value = str(args.get("color_symbol")), str(args["value_symbol"])
        if value in ("", "0"):
            return _COLOURS.get(colour, "")
        return _SUITS.get(colour, "") + value
    parts = re.split(r"\$\{(\w+)\}", _words(text["log"]))[:21]
    return " ".join(
        _words(args[part], depth + 1) if number % 2 else part for number, part in enumerate(parts)
    )[:400]
