"""The errors that `crew` raises."""

import re
from collections.abc import Iterable
from typing import Literal, TypeAlias

from crew.model.language.message import Message, Verbatim, say, together

Place: TypeAlias = tuple[str | int, ...]
# Why a play is illegal, or a mission lost. Programs test these, so none is ever renamed.
Foul: TypeAlias = Literal["set-up", "not-held", "must-follow", "face-down", "draw", "communication"]
Failure: TypeAlias = Literal[
    "wrong-winner", "out-of-order", "left-over", "task-failed", "special-rule", "house-rule"
]


class CrewError(Exception):
    """The base of every error below."""


class Refusal(CrewError):
    """An error that a user is to read. As a string, it is in English."""

    def __init__(self, message: Message | str) -> None:  # TRANSITION: only a Message
        super().__init__(message)
        self.message = message if isinstance(message, Message) else _legacy(message)

    @property
    def said(self) -> Message:
        """All that a screen shows."""
        return self.message

    def __str__(self) -> str:
        from crew.model.language.render import ENGLISH

        return ENGLISH.text(self.said)


def _legacy(text: str) -> Message:  # TRANSITION
    return say("legacy", text=Verbatim(text))


class DealError(Refusal, ValueError):
    """The input is not a deal, or does not fit its mission.

    `place` is the path to the field at fault, such as `("tasks", 2)`, and `line` that of the input,
    if they are known. `code` says which fault it is.
    """

    def __init__(
        self,
        message: Message | str,  # TRANSITION: only a Message
        place: Place = (),
        code: str | None = None,  # TRANSITION: goes
        *,
        line: int | None = None,
        field: str = "",
        notes: tuple[Message, ...] = (),
    ) -> None:
        super().__init__(message)
        self.place, self._line, self._code = place, line, code
        self.field = field  # the place as it is shown, as in JSON's `tasks[2]`
        self.notes = notes  # further sentences, such as what to write instead

    @property
    def code(self) -> str:
        return self._code or self.message.key

    @property
    def line(self) -> int | None:  # TRANSITION: a plain attribute
        found = self.message.key == "legacy" and re.match(r"line ([0-9]+)\b", str(self.message))
        return self._line or (int(found[1]) if found else None)

    @property
    def said(self) -> Message:
        said = together(self.message, *self.notes)
        if self.field:
            said = say("error.in-field", field=Verbatim(self.field), fault=said)
        if self._line:
            said = say("error.on-line", line=Verbatim(str(self._line)), fault=said)
        return said

    def at(
        self, place: Place | None = None, *, line: int | None = None, field: str | None = None
    ) -> "DealError":
        """The same fault, with more known of where it is."""
        return DealError(
            self.message,
            self.place if place is None else place,
            self._code,
            line=line or self._line,
            field=self.field if field is None else field,
            notes=self.notes,
        )

    def noting(self, *notes: Message | None) -> "DealError":
        """The same fault, with further sentences."""
        error = self.at()
        error.notes += tuple(filter(None, notes))
        return error

    def saying(self, message: str, place: Place | None = None) -> "DealError":  # TRANSITION: goes
        return DealError(message, self.place if place is None else place, self.code)


class IllegalPlay(Refusal, ValueError):
    """The rules forbid this card, communication or set-up. `code` says which rule does."""

    def __init__(self, message: Message | str, code: Foul | None = None) -> None:  # TRANSITION
        super().__init__(message)
        self.code = code


class EngineUnavailable(Refusal):
    """The engine or cluster that was asked for is not installed, or cannot be reached."""


class InternalFault(CrewError):
    """A bug in `crew`, such as a line that the referee refuses. Never an answer."""


def quoted(value: object, most: int = 40) -> Verbatim:
    """What a user gave, quoted and cut short."""
    return Verbatim(f"{value!r:.{most}}")


def suggestion(word: str, known: Iterable[str]) -> Message | None:
    from difflib import get_close_matches

    close = get_close_matches(word[:80], list(known), n=1)
    return say("error.did-you-mean", word=Verbatim(close[0])) if close else None
