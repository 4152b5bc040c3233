"""The `.game` files of the Leiden solver (Thyrum/an-analysis-of-the-crew on GitHub)."""

import re

from crew.model.builder import Builder
from crew.model.cards import BIT, Card
from crew.model.deal import Deal
from crew.model.errors import DealError, quoted
from crew.model.events import Dealt
from crew.model.formats.checks import ASIDE
from crew.model.language.message import Verbatim, say
from crew.model.setup import Task

_SUITS = "RPBGY"
_HEADER = re.compile(r"([0-9]{1,9})\s+([0-9]{1,9})\s+([0-9]{1,9})")
_CARD = r"\[\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*\]"


def is_game(text: str) -> bool:
    """Whether three numbers come first, and then no named hand: they could be a title."""
    rows = (row for _, row in _rows(text) if row)
    return bool(_HEADER.fullmatch(next(rows, ""))) and next(rows, "[").startswith("[")


def parse_game(text: str) -> Deal:
    """The deal in a text that `is_game` accepts."""
    rows = _rows(text)
    start = next(index for index, (_, row) in enumerate(rows) if row)
    top, header = rows[start]
    seats, leader, suits = map(int, header.split())
    if not 3 <= seats <= 5:
        two = say("leiden.no-dummy") if seats == 2 else None
        raise DealError(say("fault.hand-count", count=seats), line=top).noting(two)
    if suits > len(_SUITS):
        raise DealError(say("leiden.suit-count", count=suits), line=top)
    hands = [(line, row) for line, row in rows[start + 1 :] if row][:seats]
    if len(hands) < seats:
        raise DealError(say("leiden.hands-missing", players=seats, hands=len(hands)), line=top)
    goals = [(line, row) for line, row in rows if line > hands[-1][0]]
    for line, row in goals[seats:]:
        if row:
            raise DealError(say("leiden.too-many-tasks", players=seats), line=line)
    pairs = {line: _pairs(line, row, suits) for line, row in hands + goals[:seats]}
    shift = any(value == 0 for row in pairs.values() for _, value in row)
    cards = {line: tuple(_card(line, *pair, shift) for pair in row) for line, row in pairs.items()}
    owned = [(line, Task(c, s)) for s, (line, _) in enumerate(goals[:seats]) for c in cards[line]]
    try:
        dealt = (Dealt(cards[line]) for line, _ in hands)
        return Builder(leader=leader).add(*dealt, *(task for _, task in owned)).deal()
    except DealError as error:
        lines = {("hands", seat): line for seat, (line, _) in enumerate(hands)}
        lines |= {("tasks", index): line for index, (line, _) in enumerate(owned)}
        line = next((line for place, line in lines.items() if place == error.place), top)
        raise error.at((), line=line).noting(say("leiden.suits")) from None


def _rows(text: str) -> list[tuple[int, str]]:
    """The numbered lines that are not comments. Blank ones stay, since they mean no objective."""
    rows = enumerate((row.strip() for row in text.split("\n")), 1)
    return [(line, row.partition("#")[0].rstrip()) for line, row in rows if not ASIDE.match(row)]


def _pairs(line: int, row: str, suits: int) -> list[tuple[int, int]]:
    if stray := " ".join(re.sub(_CARD, "", row).split()).strip(" ,"):
        raise DealError(say("leiden.unreadable", given=quoted(stray)), line=line)
    pairs = [(int(suit), int(value)) for suit, value in re.findall(_CARD, row)]
    for suit, value in pairs:
        if suit >= suits:
            pair = Verbatim(f"[{suit},{value}]")
            raise DealError(say("leiden.no-such-suit", pair=pair, suits=suits), line=line)
    return pairs


def _card(line: int, suit: int, value: int, shift: int) -> Card:
    card = f"{_SUITS[suit]}{value + shift}"
    if card not in BIT:
        pair, high = Verbatim(f"[{suit},{value}]"), (9 if suit else 4) - shift
        message = say("leiden.too-high", pair=pair, rocket=not suit, low=1 - shift, high=high)
        raise DealError(message, line=line)
    return card
