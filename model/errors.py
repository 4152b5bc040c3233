"""The errors that `crew` raises."""

from collections.abc import Iterable
from errno import errorcode
from typing import Literal, TypeAlias

from crew.model.language.message import Message, Verbatim, say, together
from crew.model.language.render import ENGLISH

Place: TypeAlias = tuple[str | int, ...]
# Why a play is illegal, or a mission lost. Programs test these, so none is ever renamed.
Foul: TypeAlias = Literal["set-up", "not-held", "must-follow", "face-down", "draw", "communication"]
Failure: TypeAlias = Literal[
    "wrong-winner", "out-of-order", "left-over", "task-failed", "special-rule", "house-rule"
]


class CrewError(Exception):
    """The base of every error below."""


class Refusal(CrewError):
    """An error that a user is to read. As a string, it is in its `language`."""

    language = ENGLISH

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    @property
    def said(self) -> Message:
        """All that a screen shows."""
        return self.message

    def __str__(self) -> str:
        return self.language.text(self.said)


class DealError(Refusal, ValueError):
    """The input is not a deal, or does not fit its mission.

    `place` is the path to the field at fault, such as `("tasks", 2)`, and `line` that of the input,
    if they are known. `code` says which fault it is.
    """

    def __init__(
        self,
        message: Message,
        place: Place = (),
        *,
        line: int | None = None,
        field: str = "",
        notes: tuple[Message, ...] = (),
    ) -> None:
        super().__init__(message)
        self.place, self.line = place, line
        self.field = field  # the place as it is shown, as in JSON's `tasks[2]`
        self.notes = notes  # further sentences, such as what to write instead

    @property
    def code(self) -> str:
        return self.message.key

    @property
    def said(self) -> Message:
        said = together(self.message, *self.notes)
        if self.field:
            said = say("error.in-field", field=Verbatim(self.field), fault=said)
        if self.line:
            said = say("error.on-line", line=Verbatim(str(self.line)), fault=said)
        return said

    def at(
        self, place: Place | None = None, *, line: int | None = None, field: str | None = None
    ) -> "DealError":
        """The same fault, with more known of where it is."""
        return DealError(
            self.message,
            self.place if place is None else place,
            line=line or self.line,
            field=self.field if field is None else field,
            notes=self.notes,
        )

    def noting(self, *notes: Message | None) -> "DealError":
        """The same fault, with further sentences."""
        error = self.at()
        error.notes += tuple(filter(None, notes))
        return error

    def __str__(self) -> str:
        return printable(super().__str__())


class IllegalPlay(Refusal, ValueError):
    """The rules forbid this card, communication or set-up. `code` says which rule does."""

    def __init__(self, message: Message, code: Foul | None = None) -> None:
        super().__init__(message)
        self.code = code


class EngineUnavailable(Refusal):
    """The engine or cluster that was asked for is not installed, or cannot be reached."""


class InternalFault(CrewError):
    """A bug in `crew`, such as a line that the referee refuses. Never an answer."""


def printable(text: str) -> str:
    """`text` with whatever a terminal would act on, or hide, spelled as an escape."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quoted(value: object, most: int = 40) -> Verbatim:
    """What a user gave, cut short, and in quotes if it is text."""
    text = value if isinstance(value, str) else repr(value)
    shown = printable(text[:most]) + "..." * (len(text) > most)
    return Verbatim(f"'{shown}'" if isinstance(value, str) else shown)


def system_cause(error: Exception) -> Message:
    """The system's own words are in English, so the usual causes are in the catalogue."""
    text = getattr(error, "strerror", None) or str(error)
    code = errorcode.get(getattr(error, "errno", None) or 0, "")
    return getattr(text, "message", say("input.system-cause", code=code, text=Verbatim(text)))


def literal(text: str) -> Message:
    """Something to type, as an item of a list."""
    return say("input.literal", text=Verbatim(text))


def suggestion(word: str, known: Iterable[str]) -> Message | None:
    from difflib import get_close_matches

    close = get_close_matches(word[:80], list(known), n=1)
    return say("error.did-you-mean", word=Verbatim(close[0])) if close else None
