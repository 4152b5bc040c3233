"""Puts the fields of a record in their one form, so that equal games have equal records.

What is at fault stays as it is, for `faults` to name.
"""

from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeAlias

from crew.model.cards import (
    ALL_CARDS,
    BIT,
    CHALLENGE_DECK,
    INDEX,
    UNKNOWN,
    Card,
    CardSet,
    card_set,
    cards_in,
    known_set,
)
from crew.model.errors import DealError
from crew.model.language.message import say
from crew.model.missions.allocation import FACE_DOWN
from crew.model.missions.logbooks import logbook_page
from crew.model.setup import READINGS, Communication, HouseRule, Lack, Pile, Signal, Task

Fields: TypeAlias = dict[str, Any]

WHOLE_DECKS = (ALL_CARDS, card_set(CHALLENGE_DECK))

_LISTS: dict[str, type] = {
    **dict.fromkeys(("names", "roles", "draws", "played", "rules", "unseen"), object),
    "tasks": Task,
    "communications": Communication,
    "objectives": HouseRule,
    "piles": Pile,
    "lacks": Lack,
}
_PLACE = INDEX | {UNKNOWN: len(INDEX)}
# What a value of the wrong shape raises on its way.
_FAULTY = (DealError, KeyError, TypeError)


class ByR4(int):
    """A leader who is so by holding R4. In a variation with other hands, it is worked out anew."""


def tidy(fields: Fields) -> None:
    for name, kind in _LISTS.items():
        if (values := fields[name]) != ():
            fields[name] = values = tuple(values)
            for number, value in enumerate(values):
                if not isinstance(value, kind):
                    found = f"not {type(value).__name__}"
                    raise TypeError(f"{name}[{number}] must be a crew.{kind.__name__}, {found}")
    fields["covers"] = dict(fields["covers"])
    if isinstance(signal := fields["distress"], Signal):
        fields["distress"] = Signal(signal.direction, tuple(signal.cards))
    for name, step in _STEPS:
        if fields[name]:
            try:
                step(fields)
            except _FAULTY:
                continue


def _hands(fields: Fields) -> None:
    hands = tuple([tuple(sorted(hand, key=_PLACE.__getitem__)) for hand in fields["hands"]])
    fields["hands"], leader = hands, fields["leader"]
    if UNKNOWN in [hand[-1] for hand in hands if hand]:
        with suppress(*_FAULTY):
            _unknown_cards(fields)
    else:
        fields["unseen"], fields["any_leader"] = (), False
    for seat, hand in enumerate(fields["hands"]):
        if "R4" in hand:
            if leader is None or type(leader) is ByR4 or (type(leader) is int and leader == seat):
                fields["leader"] = ByR4(seat)
            return
    if type(leader) is ByR4:
        fields["leader"] = int(leader)


def _unknown_cards(fields: Fields) -> None:
    hands, leader = list(fields["hands"]), fields["leader"]
    listed = known_set(card for hand in hands for card in hand)
    deck = deck_of(fields, listed)
    if not BIT["R4"] & deck & ~listed:
        fields["any_leader"] = False
    elif not fields["any_leader"] and leader in range(len(hands)):
        hand = hands[leader]
        if UNKNOWN in hand and not any(top in hand for top in fields["covers"] if top != UNKNOWN):
            hands[leader] = tuple(sorted([*hand[:-1], "R4"], key=_PLACE.__getitem__))
            fields["hands"], listed = tuple(hands), listed | BIT["R4"]
    fields["unseen"] = () if deck in WHOLE_DECKS else tuple(cards_in(deck & ~listed))


def deck_of(fields: Fields, listed: CardSet) -> CardSet:
    """The cards that fill hands which have unknown ones. Raises `DealError`."""
    places, unseen = sum(map(len, fields["hands"])), card_set(fields["unseen"])
    if unseen and (listed | unseen).bit_count() == places:
        return listed | unseen
    known = listed | unseen | _named_cards(fields)
    if known.bit_count() == places:
        return known
    if unseen:
        raise DealError(say("fault.deck-size", count=places, deck=known.bit_count()), ("unseen",))
    for deck in WHOLE_DECKS:
        if deck.bit_count() == places:
            if strays := cards_in(known & ~deck):
                raise DealError(say("fault.deck-not-challenge", cards=strays), ("unseen",))
            return deck
    if places > ALL_CARDS.bit_count():
        raise DealError(say("fault.too-many-cards", count=places), ("hands",))
    raise DealError(say("fault.deck-unlisted", count=places), ("unseen",))


def _named_cards(fields: Fields) -> CardSet:
    """The cards that are mentioned outside the hands."""
    passed = fields["distress"].cards if isinstance(fields["distress"], Signal) else ()
    cards = [each.card for each in (*fields["tasks"], *fields["communications"])]
    cards += [*fields["played"], *passed, *fields["draws"]]
    return card_set(card for card in cards if isinstance(card, str) and card in BIT)


def _tasks(fields: Fields) -> None:
    """Lays the mission's tokens on tasks that have none, or draws those that need no stating."""
    page, tasks = logbook_page(fields["game"], fields["mission"]), fields["tasks"]
    unseen = any(UNKNOWN in hand for hand in fields["hands"]) and not fields["played"]
    if not tasks and unseen and page.allocation in FACE_DOWN:
        fields["tasks"] = tasks = (Task(UNKNOWN),) * (page.tasks or 0)
    if not tasks:
        fields["tasks"] = tuple([Task(id=name) for name in page.task_ids])
    elif page.tokens and {task.token for task in tasks} == {None}:
        marked = [replace(t, token=token) for t, token in zip(tasks, page.tokens, strict=False)]
        fields["tasks"] = (*marked, *tasks[len(marked) :])


def _piles(fields: Fields) -> None:
    """A pile has no order."""
    cards, seats = list(fields["played"]), len(fields["hands"])
    for pile in fields["piles"]:
        trick = slice((pile.trick - 1) * seats, pile.trick * seats)
        cards[trick] = sorted(cards[trick], key=INDEX.__getitem__)
    fields["played"] = tuple(cards)
    fields["piles"] = tuple(sorted(fields["piles"], key=lambda pile: pile.trick))


def _in_order(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(cards_in(card_set(cards)))


def _objectives(fields: Fields) -> None:
    fields["objectives"] = tuple(
        replace(
            rule,
            cards=_in_order(rule.cards),
            tricks=tuple(sorted(set(rule.tricks), key=lambda trick: (trick < 0, trick))),
        )
        for rule in fields["objectives"]
    )


def _lacks(fields: Fields) -> None:
    fields["lacks"] = tuple(replace(each, cards=_in_order(each.cards)) for each in fields["lacks"])


def _rules(fields: Fields) -> None:
    if READINGS.keys() >= set(fields["rules"]):
        fields["rules"] = tuple(rule for rule in READINGS if rule in fields["rules"])


_STEPS = (
    ("hands", _hands),
    ("mission", _tasks),
    ("piles", _piles),
    ("objectives", _objectives),
    ("lacks", _lacks),
    ("rules", _rules),
)
