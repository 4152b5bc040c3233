"""The values of the short statements, such as `mission:` and `distress:`."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from crew.model.cards import UNKNOWN, Card, CardSet, cards_in
from crew.model.errors import DealError, quoted
from crew.model.formats.checks import MOST_DIGITS, read_deck, read_game
from crew.model.formats.text.cards import SUIT_WORDS, card_width, one_card, read_cards
from crew.model.formats.text.lexer import COMMAS, Words, keys, typed
from crew.model.formats.text.objectives import card_group
from crew.model.formats.text.players import Players
from crew.model.formats.text.unknown import with_unknowns
from crew.model.language.message import say
from crew.model.missions.task_terms import NUMBER_WORDS
from crew.model.setup import Lack, Signal, TokenChange

_NO = ("no", "false", "none")
_YES = ("yes", "true")
_ALLOWED = {**dict.fromkeys(("open", "allowed"), True), **dict.fromkeys(_NO, False)}


class Handed(NamedTuple):
    """A hand-over as it is typed, before the tasks are read."""

    card: Card
    giver: int
    taker: int | None


def _text(words: Words) -> str:
    return " ".join(keys(words))


def _id(words: Words, _: Players) -> str | int:
    text = typed(words)
    if words[0].quoted or not re.fullmatch(r"0|-?[1-9][0-9]*", text):
        return text
    if len(text.lstrip("-")) > MOST_DIGITS:
        raise DealError(say("text.id-too-long", digits=MOST_DIGITS))
    return int(text)


def _mission(words: Words, _: Players) -> int:
    if not (match := re.fullmatch(r"#?([0-9]{1,9})", _text(words))):
        raise DealError(say("text.mission", given=quoted(typed(words))))
    return int(match[1])


def _deck(words: Words, _: Players) -> str | CardSet:
    deck = _text(words).removesuffix(" for three")
    if deck in ("full", "challenge", "partial"):
        return deck
    if card_width(words) or any(key in SUIT_WORDS for key in keys(words)):
        return read_deck(read_cards(words))
    raise DealError(say("text.deck", given=quoted(typed(words))))


def _passed(words: Words, players: Players) -> tuple[Card, ...]:
    """One card a seat, so `???` may be three of them. Or each card follows its player."""
    if players.leading(words)[1] and not card_width(words):
        return _passed_by_name(words, players)
    cards = read_cards(with_unknowns(words), unknown=True)
    if len(cards) < len(players.names) and UNKNOWN in keys(words):
        cards = read_cards(with_unknowns([w._replace(spaced=True) for w in words]), unknown=True)
    return tuple(cards)


def _passed_by_name(words: Words, players: Players) -> tuple[Card, ...]:
    passed: dict[int, Card] = {}
    while words:
        seat, width = players.leading(words)
        words = words[width:]
        width = card_width(words) or keys(words[:1]).count(UNKNOWN)
        if seat is None or seat in passed or not width:
            raise DealError(say("text.distress"))
        passed[seat] = UNKNOWN if words[0].key == UNKNOWN else one_card(words[:width])
        words = words[width + any(word.key in COMMAS for word in words[width : width + 1]) :]
    return tuple(passed.get(seat, UNKNOWN) for seat in range(len(players.names)))


def _hands(words: Words, _: Players) -> bool:
    """Whether the hands are listed as they are now."""
    when = _text(words).removeprefix("as ")
    if when not in ("now", "dealt"):
        raise DealError(say("text.hands", given=quoted(typed(words))))
    return when == "now"


def _handover(words: Words, players: Players) -> bool | Handed:
    if _text(words) in _ALLOWED:
        return _ALLOWED[_text(words)]
    width = card_width(words)
    if width and keys(words[width : width + 1]) == ["from"] and words[width + 1 :]:
        names = words[width + 1 :]
        giver, length = players.leading(names)
        to = keys(names[length : length + 1]) == ["to"]
        if giver is None or not (to or length == len(names)):
            players.refuse(names)
        return Handed(
            one_card(words[:width]), giver, players.one(names[length + 1 :]) if to else None
        )
    raise DealError(say("text.handover", given=quoted(typed(words))))


def _timed(words: Words, _: Players) -> bool:
    if _text(words) not in (*_YES, *_NO):
        raise DealError(say("text.timed", given=quoted(typed(words))))
    return _text(words) in _YES


def _tokens(words: Words, _: Players) -> str:
    if _text(words) not in get_args(TokenChange):
        raise DealError(say("text.tokens", given=quoted(typed(words))))
    return _text(words)


def read_lack(words: Words, players: Players) -> Lack:
    seat, width = players.leading(words)
    if seat is None:
        players.refuse(words[:1])
    said = re.fullmatch(r"(?:: )?(.+?)(?: after ([0-9]{1,3}) cards?)?", _text(words[width:]))
    if not said or '"' in said[1] or not (cards := card_group(said[1])):
        raise DealError(say("text.lacks"))
    return Lack(seat, tuple(cards_in(cards)), int(said[2]) if said[2] else None)


def _distress(words: Words, players: Players) -> bool | Signal:
    if _text(words) in _ALLOWED:
        return _ALLOWED[_text(words)]
    if words[0].key not in ("left", "right"):
        raise DealError(say("text.distress"))
    cards = _passed(words[2 if keys(words[1:2]) in ([":"], [","]) else 1 :], players)
    cards = cards or (UNKNOWN,) * len(players.names)
    return Signal("left" if words[0].key == "left" else "right", cards)


def read_rules(words: Words) -> list[str]:
    return [typed([word]).lower() for word in words if word.key not in COMMAS]


def _players(words: Words, players: Players) -> int:
    """How many play. Names are checked here, and a number once the dummy is known."""
    count = NUMBER_WORDS.get(_text(words), _text(words))
    if re.fullmatch("[0-9]{1,9}", count):
        return int(count)
    seats = players.several(words)
    if seats != sorted(set(seats)):
        raise DealError(say("text.player-order"))
    return len(seats)


# The statements that a deal makes at most once.
SINGLES: dict[str, Callable[[Words, Players], Any]] = {
    "id": _id,
    "game": lambda words, _: read_game(typed(words)),
    "deck": _deck,
    "hands": _hands,
    "mission": _mission,
    "players": _players,
    "leader": lambda words, players: players.one(words),
    "roles": lambda words, players: tuple(players.several(words)),
    "distress": _distress,
    "handover": _handover,
    "tokens": _tokens,
    "timed": _timed,
    "draws": _passed,
}
