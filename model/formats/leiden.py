"""The `.game` files of the Leiden solver (Thyrum/an-analysis-of-the-crew on GitHub)."""

import re

from crew.model.builder import Builder
from crew.model.cards import BIT, Card
from crew.model.deal import Deal
from crew.model.english import count_of
from crew.model.errors import DealError
from crew.model.events import Dealt
from crew.model.formats.checks import ASIDE, excerpt
from crew.model.setup import Task

_SUITS = "RPBGY"
_HEADER = re.compile(r"([0-9]{1,9})\s+([0-9]{1,9})\s+([0-9]{1,9})")
_CARD = re.compile(r"\[\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*\]")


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
        two = "; two players need JARVIS, which a .game file cannot state" if seats == 2 else ""
        raise _fault(top, f"The Crew has 3 to 5 hands, not {seats}{two}")
    if suits > len(_SUITS):
        raise _fault(top, f"The Crew has 5 suits, rockets included, not {suits}")
    hands = [(line, row) for line, row in rows[start + 1 :] if row][:seats]
    if len(hands) < seats:
        raise _fault(top, f"there are {seats} players, but {count_of(len(hands), 'hand')}")
    goals = [(line, row) for line, row in rows if line > hands[-1][0]]
    for line, row in goals[seats:]:
        if row:
            raise _fault(
                line, f"more lines of objectives than the {seats} players; a blank line counts too"
            )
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
        raise _fault(line, f"{error} (suits 0 to 4 are {', '.join(_SUITS)})") from None


def _rows(text: str) -> list[tuple[int, str]]:
    """The numbered lines that are not comments. Blank ones stay, since they mean no objective."""
    rows = enumerate((row.strip() for row in text.split("\n")), 1)
    return [(line, row.partition("#")[0].rstrip()) for line, row in rows if not ASIDE.match(row)]


def _fault(line: int, message: str) -> DealError:
    return DealError(f"line {line}: {message}")


def _pairs(line: int, row: str, suits: int) -> list[tuple[int, int]]:
    if stray := " ".join(_CARD.sub("", row).split()).strip(" ,"):
        raise _fault(line, f"cannot read {excerpt(stray)}; a card is [suit,value], as in [2,7]")
    pairs = [(int(suit), int(value)) for suit, value in _CARD.findall(row)]
    for suit, value in pairs:
        if suit >= suits:
            message = f"[{suit},{value}] is beyond the header's {count_of(suits, 'suit')}"
            raise _fault(line, f"{message}, which count from 0")
    return pairs


def _card(line: int, suit: int, value: int, shift: int) -> Card:
    card = f"{_SUITS[suit]}{value + shift}"
    if card not in BIT:
        kind, most = ("values a colour", 9) if suit else ("trumps", 4)
        message = f"[{suit},{value}] is too high: The Crew has {most} {kind}"
        raise _fault(line, f"{message}, here {1 - shift} to {most - shift}")
    return card
