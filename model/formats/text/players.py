"""Finds players by name in a line, however the name is spelled."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal, NoReturn

from crew.model.errors import DealError, quoted, suggestion
from crew.model.formats.text.lexer import COMMAS, Words, fold, keys, typed
from crew.model.language.message import Seat, Verbatim, say
from crew.model.language.reading import words_for
from crew.model.missions.editions import DEFAULT, EDITIONS
from crew.model.setup import MOST_NAME

JARVIS = words_for("jarvis")
# Either game's dummy goes by either name.
DUMMIES = {name for each in EDITIONS.values() for name in words_for(fold(each.dummy))}


def default_names(seats: int, dummy: int | None, name: str = DEFAULT.dummy) -> list[str]:
    return [name if seat == dummy else f"Player {seat + 1}" for seat in range(seats)]


def is_default(name: str, seat: int) -> bool:
    """Whether it is `Player 1` or the like, in any language."""
    return _letters(name) in [_letters(f"{word}{seat + 1}") for word in words_for("player")]


def _plain(name: str) -> str:
    return " ".join(fold(name).split())


@lru_cache(maxsize=1024)
def _letters(text: str) -> str:
    """The same however `text` is cut into words."""
    return "".join(unicodedata.normalize("NFKD", fold(text)).split())


class Players:
    """The names in front of the hands. A seat may have `aliases` too, unless a player has one."""

    def __init__(self, labels: Sequence[Words], aliases: Mapping[str, int] | None = None) -> None:
        self.names = [typed(label) for label in labels]
        self.quoted = [label[0].quoted for label in labels]
        self._aliases = aliases or {}
        self._plain = [_plain(name) for name in self.names]
        self.spelled = (*self.names, *self._aliases)
        self._spellings = tuple(map(_letters, self.spelled))
        self._starts = {text[:end] for text in self._spellings for end in range(len(text))}
        self._longest = max(8, *map(len, labels))

    def player(self, seat: int) -> Seat:
        return Seat(seat, self.names[seat][:40])

    def exactly(self, words: Words) -> int | None:
        """The seat that all of `words` name."""
        if not words or (len(words) > 1 and '"' in keys(words)):
            return None
        name = typed(words)
        plain = _plain(name)
        seats = [seat for seat, other in enumerate(self._plain) if other == plain]
        if not words[0].quoted and not name[:1].isalnum():
            # A player called "?" must not take the tasks that have no owner.
            seats = [seat for seat in seats if not self.quoted[seat]]
        seats = [seat for seat in seats if self.names[seat] == name] or seats
        if len(seats) > 1:
            raise DealError(say("text.two-players", given=quoted(name)))
        return seats[0] if seats else self._aliases.get(plain)

    def leading(self, words: Words) -> tuple[int | None, int]:
        """The seat with the longest name that `words` start with, and that name's word count."""
        letters, widths = "", []
        for width, word in enumerate(words[: self._longest], 1):
            if len(word.text) > 4 * MOST_NAME:
                break
            letters += _letters(word.text)
            if letters in self._spellings:
                widths.append(width)
            elif letters not in self._starts:
                break
        for width in reversed(widths):
            if (seat := self.exactly(words[:width])) is not None:
                return seat, width
        return None, 0

    def trailing(self, words: Words) -> tuple[int | None, int]:
        """As `leading`, for the end of `words`."""
        for width in range(min(len(words), self._longest), 0, -1):
            if (seat := self.exactly(words[-width:])) is not None:
                return seat, width
        return None, 0

    def one(self, words: Words) -> int:
        seat = self.exactly(words)
        return self.refuse(words) if seat is None else seat

    def several(self, words: Words) -> list[int]:
        seats = []
        while words:
            seat, width = self.leading(words)
            if seat is not None:
                seats.append(seat)
            elif words[0].key not in (*COMMAS, "and", "&"):
                self.refuse(words)
            words = words[width or 1 :]
        return seats

    def refuse_as_card(self, name: Words) -> NoReturn:
        raise DealError(say("text.card-or-player", name=Verbatim(typed(name))))

    def refuse(self, words: Words, nor: Literal["", "token", "word"] = "") -> NoReturn:
        """`nor` is what else could have stood here."""
        name, players = typed(words), map(self.player, range(len(self.names)))
        hint = suggestion(name.title(), (other[:40] for other in self.names))
        error = DealError(say("text.no-such-player", given=quoted(name), nor=nor))
        raise error.noting(hint or say("hint.players", players=players))
