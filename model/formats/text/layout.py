"""Sorts the lines of a typed deal into hands and statements."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from crew.model import terms
from crew.model.cards import UNKNOWN, Card
from crew.model.errors import DealError, quoted
from crew.model.faults.table import check_name
from crew.model.formats.checks import ASIDE, SEVERAL_DEALS, on_line, read_game
from crew.model.formats.text.cards import (
    ENGLISH_SUITS,
    SUIT_WORDS,
    VOID,
    card_width,
    empty_suits,
    is_english,
    is_number,
    read_cards,
    with_voids,
)
from crew.model.formats.text.languages import english_label, meanings
from crew.model.formats.text.lexer import (
    COMMAS,
    KEYWORDS,
    Words,
    fold,
    keys,
    near_keyword,
    split,
    typed,
)
from crew.model.formats.text.objectives import VERBS
from crew.model.formats.text.piles import WINNING_WORDS
from crew.model.formats.text.unknown import is_unknown, refuse_counts, with_unknowns, without_size
from crew.model.language.message import Message, Verbatim, say
from crew.model.language.reading import spellings, translations, words_for
from crew.model.missions.task_cards import cards_by_id

LISTS = ("tasks", "objectives", "rules", "played", "communications", "lacks")
# These are also names, for a line that reads as a hand.
_LABELS = ("players", "timed", "tokens", "lacks")
_MOST_WORDS = 10_000
_MOST_LABELS = 100
_TRICK = re.compile(r"tricks?(?: ?#?([0-9]{1,9}))?|([0-9]{1,2})(?:st|nd|rd|th|\.) trick")
_REST = {
    f"{start}{rest}{stop}"
    for start in ("", "the ", "all the ")
    for rest in words_for(
        "rest", "rest of the deck", "rest of the cards", "remainder", "remaining", "remaining cards"
    )
    for stop in ("", ".")
} | {"*"}
_COMMENT = re.compile(r"\s*(#|$)")
_NOTES = "note|title|source"
_NUMBERED = re.compile(r"\s*#[0-9]+\b")


class KeywordLine(NamedTuple):
    line: int
    field: str
    words: Words
    number: int | None = None  # of a trick
    label: str = ""  # the keyword as it is spelled


@dataclass
class Hand:
    line: int
    label: Words
    heading: bool  # its cards are on the lines below its name
    rest: bool = False
    cards: list[Card] = field(default_factory=list)  # the known ones
    unknown: int = 0  # the `?` that are typed outside columns
    face_down: int = 0  # the unknown cards in columns
    size: int | None = None  # if it is stated
    covers: dict[Card, Card] = field(default_factory=dict)
    voids: set[str] = field(default_factory=set)  # the suits that it is said to have none of
    lines: dict[Card, int] = field(default_factory=dict)
    rows: list[tuple[int, Words]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return typed(self.label)[:40]

    @property
    def player(self) -> Verbatim:
        """For a message. Its seat is not known until all lines are sorted."""
        return Verbatim(self.name)

    @property
    def fills(self) -> bool:
        """Whether it has as many unknown cards as its size in this deal calls for."""
        return self.unknown == 1 and self.size is None

    @property
    def hidden(self) -> bool:
        return self.fills or UNKNOWN in self.listed

    @property
    def listed(self) -> list[Card]:
        """Its cards, with a `?` for each that is unknown, unless it `fills`."""
        size = len(self.cards) + self.face_down + (0 if self.fills else self.unknown)
        return self.cards + [UNKNOWN] * ((self.size or size) - len(self.cards))

    @property
    def trick(self) -> bool:
        """Whether the label may be that of a trick."""
        return bool(_TRICK.fullmatch(" ".join(keys(self.label))))

    @property
    def number(self) -> int | None:
        return _number(self.label)

    def add(self, line: int, words: Words) -> None:
        self.rows.append((line, words))
        words, size = without_size(words)
        words = with_unknowns(words)
        if (self.rest or "*" in keys(words)) and (self.unknown or UNKNOWN in keys(words)):
            raise DealError(say("hand.rest-and-unknown"))
        if self.rest or ("*" in keys(words) and len(words) > 1) or (_is_rest(words) and self.cards):
            raise DealError(say("hand.rest-not-alone"))
        self.rest = _is_rest(words)
        self.size = self.size if size is None else size
        words = with_voids(words)
        empty = len(words) == 1 and words[0].key in (*VOID, "nothing")
        cards = [] if self.rest or empty else read_cards(words, self.covers, unknown=True)
        known, marks = [card for card in cards if card != UNKNOWN], keys(words).count(UNKNOWN)
        self.cards += known
        self.unknown += marks
        self.face_down += len(cards) - len(known) - marks
        self.lines.update(dict.fromkeys(known, line))
        self.voids |= empty_suits(words)
        if strays := [card for card in self.cards if card[0] in self.voids]:
            raise DealError(say("hand.suit-not-empty", player=self.player, card=strays[0]))

    def check_unknown(self) -> None:
        """Once all its lines are read."""
        if self.covers and self.voids and self.hidden:
            raise DealError(say("hand.empty-suit-in-columns"))
        if self.covers and self.unknown:
            raise DealError(say("hand.unknown-outside-columns"))
        if self.unknown:
            refuse_counts([words for _, words in self.rows])
        if self.size is None:
            return
        count = len(self.cards) + self.face_down + self.unknown
        fills = self.unknown == 1 or not count
        if self.rest:
            raise DealError(say("hand.rest-not-alone"))
        if count > self.size or (count < self.size and not fills):
            raise DealError(
                say(
                    "hand.stated-size", player=self.player, cards=terms.cards(count), size=self.size
                )
            )


class Layout:
    """Unless it is `english`, a keyword of another language is one, and not a player's name."""

    def __init__(self, text: str, *, english: bool = False) -> None:
        self._english = english
        self.translated = False  # whether it has such a keyword
        notes = [_NOTES, *(() if english else spellings("keywords")["note"])]
        is_note = re.compile(rf"\s*({'|'.join(notes)})\s*:", re.IGNORECASE).match
        self.hands: list[Hand] = []
        self.statements: list[KeywordLine] = []
        self.title: KeywordLine | None = None
        self.last_line = 1
        self._open: Hand | str | None = None  # what a line without a label belongs to
        self._noted = False  # whether a note has come since the last label
        self._ignored: list[Hand] = []  # the lines such as `Set: G1 G2`
        rows, total, lines = [], 0, text.split("\n")
        for number, line in enumerate(lines, 1):
            if _COMMENT.match(line) or is_note(line) or ASIDE.match(line):
                continue
            self.last_line = number
            with on_line(number):
                words = split(line)
                total += len(words) or 1
                if total > _MOST_WORDS:
                    raise DealError(say("input.too-many-lines"))
                if words and words[0].key in ("-", "\u2022"):
                    words = words[1:]
            rows.append((number, words))
        self._suit_labels = _suit_labels([words for _, words in rows])
        content = {n: words for n, words in rows if any(key.strip("-=_") for key in keys(words))}
        for number, line in enumerate(lines, 1):
            if number in content:
                with on_line(number):
                    self._sort(number, content[number], first=number == rows[0][0])
            elif is_note(line):
                self._noted = True
            elif isinstance(self._open, str) and _is_numbered_item(line):
                raise DealError(say("text.numbered-comment"), line=number)
        self._find_tricks()
        self._refuse_ignored_hands()
        for hand in self.hands:
            with on_line(hand.line):
                hand.check_unknown()

    @property
    def now(self) -> bool:
        return any(s.field == "hands" and _says(s.words, "hands", "now") for s in self.statements)

    def _sort(self, number: int, words: Words, *, first: bool) -> None:
        spelled = keys(words)
        colon = spelled.index(":") if ":" in spelled else None
        label, value = (
            (words[:1], words[1:]) if colon is None else (words[:colon], words[colon + 1 :])
        )
        own = label
        if not self._english and (english := english_label(label, value)):
            label = english
        keyword = _keyword(label)
        if colon is None and keyword == "game" and not _names_game(value):
            keyword = None
        if colon is None and keyword == "note":
            keyword = None
        self._noted &= colon is None
        if keyword == "hands":
            if not value:
                keyword = "note"
            elif colon is None and not _says(value, "hands", "now"):
                keyword = None
        self.translated |= label is not own and bool(keyword)
        if keyword:
            self._open = keyword if keyword in LISTS and not value else None
            if keyword != "note" and not self._open:
                self.statements.append(KeywordLine(number, keyword, value, label=label[0].text))
            elif keyword == "note" and _is_hand(value):
                self._ignored.append(Hand(number, label, heading=False))
                self._ignored[-1].add(number, value)
        elif first and _has_time(words) and _is_title(words):
            self.title = KeywordLine(number, "title", words)
        elif colon is not None:
            self._labelled(number, label, value, words)
        elif isinstance(self._open, str):
            self.statements.append(KeywordLine(number, self._open, words))
        elif self._open and (
            card_width(words)
            or spelled[0] in (*SUIT_WORDS, "*")
            or "/" in spelled[0]
            or _is_rest(words)
            or is_unknown(spelled[0])
        ):
            if self._noted and (self._open.hidden or not self._open.heading):
                raise DealError(say("text.note-or-hand", player=self._open.player))
            self._open.add(number, words)
        elif first and _is_title(words):
            self.title = KeywordLine(number, "title", words)
        else:
            raise DealError(say("text.unreadable", given=quoted(typed(words)))).noting(
                _missing_label(words)
            )

    def _labelled(self, number: int, label: Words, value: Words, words: Words) -> None:
        if not label:
            raise DealError(say("text.no-label")).noting(say("hint.line-form"))
        check_name(typed(label))
        if self._is_statement(number, label, value, words):
            return
        hand = self._open if isinstance(self._open, Hand) else None
        if len(label) == 1 and label[0].key in self._suit_labels:
            if _has_bare_ranks(value) or keys(value[:1]) in [[void] for void in VOID]:
                if not hand:
                    raise DealError(say("hand.suit-without-player"))
                if any(map(is_unknown, keys(value))):
                    raise DealError(say("hand.unknown-in-suit"))
                hand.add(number, words)
                return
            if hand and hand.heading and (len(label[0].key) > 1):
                if any(map(is_unknown, keys(value))):
                    raise DealError(say("hand.unknown-in-suit"))
                cards = read_cards(value)
                if any(card[0] != SUIT_WORDS[label[0].key] for card in cards):
                    raise DealError(say("hand.other-suit"))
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
            if not found and not any(UNKNOWN in key for key in keys(value)):
                raise _unknown_label(label, value, near) from None
            # `taks: B7 Cy` has few cards, while a slip in Tash's hand is among many.
            if near and found <= 5:
                raise misspelt(label, near).noting(
                    say("hint.as-a-hand", fault=error.said)
                ) from None
            raise
        self._add_hand(hand)

    def _is_statement(self, number: int, label: Words, value: Words, words: Words) -> bool:
        """Takes a line that cannot be a hand, and whose label is no keyword but says enough."""
        name, opened = " ".join(keys(label)), self._open
        seated = any(fold(typed(hand.label)) == fold(typed(label)) for hand in self.hands)
        trick = _TRICK.fullmatch(name)
        unknown_tokens = (
            name == "tokens" and len(value) == 1 and value[0].key in words_for("unknown")
        )
        if self._is_pile(number, label, words):
            return True
        if isinstance(opened, str) and seated and not trick:
            self.statements.append(KeywordLine(number, opened, words))
        elif (not trick and name not in _LABELS) or (_is_hand(value) and not unknown_tokens):
            return False
        elif trick:
            self.statements.append(KeywordLine(number, "played", value, _number(label)))
            self._open = "played" if opened == "played" else None
        elif name != "lacks" and sum(bool(card_width([word])) for word in value) > 1:
            return False
        else:
            self.statements.append(KeywordLine(number, name, value, label=typed(label)))
            self._open = None
        return True

    def _is_pile(self, number: int, label: Words, words: Words) -> bool:
        """Takes a trick whose winner is before the colon, as in `trick 3 won by Ada:`."""
        if not any(key in WINNING_WORDS for key in keys(label)):
            return False
        numbered, others = _number(label[:2]), [w for w in label if w.key not in WINNING_WORDS]
        others = others[1:] if keys(others[:1]) == ["by"] else others
        seated = any(fold(typed(hand.label)) == fold(typed(others)) for hand in self.hands)
        listed = self._open == "played"
        if numbered is not None:
            self.statements.append(KeywordLine(number, "played", words[2:], numbered))
            self._open = "played" if listed else None
        elif listed and (seated or card_width(label)):
            self.statements.append(KeywordLine(number, "played", words))
        else:
            return False
        return True

    def _add_hand(self, hand: Hand) -> None:
        if len(self.hands) == _MOST_LABELS:
            raise DealError(say("hand.too-many"))
        may_repeat = hand.label[0].quoted or hand.trick
        for other in self.hands:
            if keys(other.label) == keys(hand.label) and not may_repeat:
                raise DealError(
                    say("hand.twice", given=quoted(typed(hand.label)), line=other.line)
                ).noting(SEVERAL_DEALS)
        self.hands.append(hand)
        self._open = hand

    def _find_tricks(self) -> None:
        """`Trick 1: P5 P3 P4` is a trick, unless it fits as the hand of a player of that name."""
        seated = [hand for hand in self.hands if not hand.trick]
        for hand in [hand for hand in self.hands if hand.trick and not self._fits(hand, seated)]:
            self.hands.remove(hand)
            rows = [(line, words) for line, words in hand.rows if words]
            if hand.number is not None and rows:
                rows = [(hand.line, [word for _, words in rows for word in words])]
            self.statements += [KeywordLine(line, "played", row, hand.number) for line, row in rows]
        self.statements.sort(key=lambda statement: statement.line)

    def _refuse_ignored_hands(self) -> None:
        """`set:` and `expected:` are ignored, which a smaller deck would not show of a player."""
        dealt = {card for hand in self.hands for card in hand.cards}
        known = [len(hand.cards) for hand in self.hands if hand.cards and not hand.hidden]
        sizes = {size + more for size in known for more in (-1, 0, 1)} - {0}
        for hand in self._ignored:
            if len(hand.cards) in sizes and dealt.isdisjoint(hand.cards):
                raise DealError(say("text.ignored-hand", label=hand.player), line=hand.line)

    def _fits(self, hand: Hand, seated: list[Hand]) -> bool:
        now, size = self.now, len(hand.cards)
        sizes = [len(other.cards) for other in seated if not other.rest and not other.covers]
        alike = all(abs(size - other) <= 1 + now for other in sizes)
        if hand.rest or hand.covers:
            return True
        if any(other.hidden for other in self.hands):
            return False
        if size > 5 and alike:
            return True
        if any(card in other.cards for other in seated for card in hand.cards):
            return False
        if len(seated) < 3:
            return alike
        return alike and len(self.hands) <= 5 and (not now or self._played_by_all(len(seated)))

    def _played_by_all(self, others: int) -> bool:
        """Whether the `played:` lines suit a seat for every label, rather than for the `others`."""
        first = next((s.words for s in self.statements if s.field == "played"), None)
        with suppress(DealError):
            count = len(read_cards(first or ()))
            return bool(count) and (count % len(self.hands) == 0 or count % others != 0)
        return False


def _number(label: Words) -> int | None:
    trick = _TRICK.fullmatch(" ".join(keys(label)))
    return int(trick[trick.lastindex]) if trick and trick.lastindex else None


def _is_rest(words: Words) -> bool:
    return " ".join(keys(words)) in _REST


def _is_hand(words: Words) -> bool:
    with suppress(DealError):
        Hand(0, (), heading=False).add(0, words)
        return True
    return False


def _is_numbered_item(line: str) -> bool:
    """Whether a comment is rather an item of a list, as `#1 B8 Cy` is."""
    with suppress(DealError):
        words = split(line)[1:] if _NUMBERED.match(line) else []
        return any(
            card_width(words[at : at + 2]) or key in (*VERBS, "leads") or key in cards_by_id()
            for at, key in enumerate(keys(words))
        )
    return False


def _has_bare_ranks(words: Words) -> bool:
    ranks = [key for key in keys(words) if key not in COMMAS]
    return bool(ranks) and is_number(ranks[0]) and not card_width(words)


def _suit_labels(rows: list[Words]) -> set[str]:
    """The labels that are suits. `Rosa:` is a player, unless the file has such lines as suits."""
    others = [row for row in rows if keys(row[1:2]) == [":"] and not is_english(row[:1])]
    others = [row for row in others if row[0].key in SUIT_WORDS]
    repeated = len({row[0].key for row in others}) < len(others)
    suits = repeated or any(_has_bare_ranks(row[2:]) and not _is_hand(row[2:]) for row in others)
    return {*ENGLISH_SUITS, *(row[0].key for row in others if suits)}


def _missing_label(words: Words) -> Message:
    if {words[0].key, *meanings(words[:1])} & {"players", "trick"}:
        return say("hint.colon-after-label")
    if near := words[0].key if words[0].key in KEYWORDS else near_keyword(words[0].key):
        return say("hint.keyword", keyword=Verbatim(near))
    if "leads" in keys(words):
        return say("hint.leader-or-rule")
    return say("hint.rule-form" if any(key in VERBS for key in keys(words)) else "hint.colon")


def _says(words: Words, topic: str, english: str) -> bool:
    text = " ".join(keys(words))
    return english in keys(words) or any(english in t.split() for t in translations(text, topic))


def _names_game(words: Words) -> bool:
    with suppress(DealError):
        return bool(read_game(typed(words)))
    return any(word.key.split("-")[0] in ("planet", "deep") for word in words)


def _keyword(label: Words) -> str | None:
    text = " ".join(keys(label))
    if re.fullmatch(r"(task|objective) [0-9]+", text):
        raise DealError(
            say("text.numbered-label", keyword=Verbatim(label[0].text.rstrip("0123456789 ")))
        )
    return KEYWORDS.get({"distress signal": "distress", "hand over": "handover"}.get(text, text))


def _has_time(words: Words) -> bool:
    """Whether the only colon is that of a time of day. Any other may be a misspelt statement."""
    text = typed(words)
    return text.count(":") == 1 and bool(re.search(r"[0-9]:[0-5][0-9]\b", text))


def _is_title(words: Words) -> bool:
    """Whether a first line says nothing that could be meant as a part of the deal."""
    if near_keyword(words[0].key, english=True) not in (None, "game", "hands"):
        return False
    return not any(
        (width := card_width(words[at : at + 2])) and is_english(words[at : at + width])
        for at in range(len(words))
    ) and not any(key in (*VERBS, "leads") for key in keys(words))


def misspelt(label: Words, keyword: str) -> DealError:
    given = quoted(typed(label))
    return DealError(say("text.misspelt-keyword", given=given, keyword=Verbatim(keyword)))


def _unknown_label(label: Words, value: Words, near: str | None) -> DealError:
    if near:
        return misspelt(label, near)
    message = say("text.unknown-label", given=quoted(typed(label)), value=quoted(typed(value)))
    return DealError(message).noting(say("hint.line-form"))
