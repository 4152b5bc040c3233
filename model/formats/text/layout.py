"""Sorts the lines of a typed deal into hands and statements."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from crew.model.cards import Card
from crew.model.errors import DealError
from crew.model.formats.checks import ASIDE, SEVERAL_DEALS, excerpt, printable
from crew.model.formats.text.cards import SUIT_WORDS, VOID, card_width, is_number, read_cards
from crew.model.formats.text.lexer import COMMAS, KEYWORDS, Words, keys, near_keyword, split, typed
from crew.model.formats.text.objectives import VERBS

LISTS = ("tasks", "objectives", "rules", "played", "communications")
_MOST_WORDS = 10_000
_NOTE = re.compile(r"\s*(#|(note|title|source)\s*:|$)", re.IGNORECASE)
_HINT = "a hand is `Ada: P2 B7 R4`, and a comment starts with #"


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except DealError as error:
        raise DealError(printable(f"line {number}: {error}"), error.place) from None


class Statement(NamedTuple):
    line: int
    field: str
    words: Words


@dataclass
class Hand:
    line: int
    label: Words
    heading: bool  # its cards are on the lines below its name
    rest: bool = False
    cards: list[Card] = field(default_factory=list)
    covers: dict[Card, Card] = field(default_factory=dict)
    lines: dict[Card, int] = field(default_factory=dict)

    def add(self, line: int, words: Words) -> None:
        if self.rest or ("*" in keys(words) and (self.cards or len(words) > 1)):
            raise DealError("* is the rest of the deck, so it stands alone in its hand")
        self.rest = keys(words) == ["*"]
        empty = len(words) == 1 and words[0].key in (*VOID, "nothing")
        cards = [] if self.rest or empty else read_cards(words, self.covers)
        self.cards += cards
        self.lines.update(dict.fromkeys(cards, line))


class Layout:
    def __init__(self, text: str) -> None:
        self.hands: list[Hand] = []
        self.statements: list[Statement] = []
        self.title: Statement | None = None
        self.last_line = 1
        self._open: Hand | str | None = None  # what a line without a label belongs to
        count = total = 0
        for number, line in enumerate(text.split("\n"), 1):
            if _NOTE.match(line) or ASIDE.match(line):
                continue
            count, self.last_line = count + 1, number
            with on_line(number):
                words = split(line)
                total += len(words) or 1
                if total > _MOST_WORDS:
                    raise DealError("there are far too many lines for one deal")
                if words and words[0].key in ("-", "\u2022"):
                    words = words[1:]
                if any(key.strip("-=_") for key in keys(words)):
                    self._sort(number, words, first=count == 1)

    def _sort(self, number: int, words: Words, *, first: bool) -> None:
        spelled = keys(words)
        colon = spelled.index(":") if ":" in spelled else None
        label, value = (
            (words[:1], words[1:]) if colon is None else (words[:colon], words[colon + 1 :])
        )
        keyword = _keyword(label)
        if colon is None and (keyword == "game" and not {"planet", "deep"} & _stems(value)):
            keyword = None
        if keyword == "hands":
            if not value:
                keyword = "note"
            elif colon is None and "now" not in keys(value):
                keyword = None
        if keyword:
            self._open = keyword if keyword in LISTS and not value else None
            if keyword != "note" and not self._open:
                self.statements.append(Statement(number, keyword, value))
        elif first and _has_time(words) and _is_title(words):
            self.title = Statement(number, "title", words)
        elif colon is not None:
            self._labelled(number, label, value, words)
        elif isinstance(self._open, str):
            self.statements.append(Statement(number, self._open, words))
        elif self._open and (
            card_width(words) or spelled[0] in (*SUIT_WORDS, "*") or "/" in spelled[0]
        ):
            self._open.add(number, words)
        elif first and _is_title(words):
            self.title = Statement(number, "title", words)
        else:
            near = near_keyword(spelled[0])
            hint = f"did you mean `{near}:`?" if near else f"it needs a colon: {_HINT}"
            raise DealError(f"cannot read {excerpt(typed(words))}; {hint}")

    def _labelled(self, number: int, label: Words, value: Words, words: Words) -> None:
        if not label:
            raise DealError(f"a name or a keyword goes before the colon; {_HINT}")
        hand = self._open if isinstance(self._open, Hand) else None
        if len(label) == 1 and label[0].key in SUIT_WORDS:
            ranks = [key for key in keys(value) if key not in COMMAS]
            if ranks and (is_number(ranks[0]) or ranks[0] in VOID) and not card_width(value):
                if not hand:
                    raise DealError("a suit's cards go under a player's name, such as `Ada:`")
                hand.add(number, words)
                return
            if hand and hand.heading and (len(label[0].key) > 1):
                cards = read_cards(value)
                if any(card[0] != SUIT_WORDS[label[0].key] for card in cards):
                    raise DealError("these cards are of another suit; quote a player of this name")
                hand.add(number, value)
                return
        hand = Hand(number, label, heading=not value)
        try:
            hand.add(number, value)
        except DealError as error:
            if label[0].quoted:
                raise
            near = near_keyword(" ".join(keys(label)))
            found = sum(bool(card_width(value[at : at + 2])) for at in range(len(value)))
            if not found:
                raise DealError(_unknown_label(label, value, near)) from None
            # `taks: B7 Cy` has few cards, while a slip in Tash's hand is among many.
            if near and found <= 5:
                raise DealError(f"{_unknown_label(label, value, near)} ({error})") from None
            raise
        self._add_hand(hand)

    def _add_hand(self, hand: Hand) -> None:
        for other in self.hands:
            if keys(other.label) == keys(hand.label) and not hand.label[0].quoted:
                raise DealError(
                    f"{excerpt(typed(hand.label))} already has a hand, on line {other.line}; "
                    f"a file holds one deal, and {SEVERAL_DEALS}"
                )
        self.hands.append(hand)
        self._open = hand


def _stems(words: Words) -> set[str]:
    return {word.key.split("-")[0] for word in words}


def _keyword(label: Words) -> str | None:
    text = " ".join(keys(label))
    if numbered := re.fullmatch(r"(task|objective) [0-9]+", text):
        raise DealError(
            f"write `{numbered[1]}:` without a number, which could be taken for a token"
        )
    return KEYWORDS.get({"distress signal": "distress", "hand over": "handover"}.get(text, text))


def _has_time(words: Words) -> bool:
    """Whether the only colon is that of a time of day. Any other may be a misspelt statement."""
    text = typed(words)
    return text.count(":") == 1 and bool(re.search(r"[0-9]:[0-5][0-9]\b", text))


def _is_title(words: Words) -> bool:
    """Whether a first line says nothing that could be meant as a part of the deal."""
    if near_keyword(words[0].key) not in (None, "game", "hands"):
        return False
    return not any(
        card_width(words[at : at + 2]) or word.key in (*VERBS, "leads")
        for at, word in enumerate(words)
    )


def _unknown_label(label: Words, value: Words, near: str | None) -> str:
    name = excerpt(typed(label))
    if near:
        return f"{name} is not a keyword, and this line is not a hand; did you mean `{near}:`?"
    return f"{name} is not a keyword, and {excerpt(typed(value))} is not a hand; {_HINT}"
