"""The errors that `crew` raises."""

import re
from typing import Literal, TypeAlias

Place: TypeAlias = tuple[str | int, ...]
# Why a play is illegal, or a mission lost. Programs test these, so none is ever renamed.
Foul: TypeAlias = Literal["set-up", "not-held", "must-follow", "face-down", "draw", "communication"]
Failure: TypeAlias = Literal[
    "wrong-winner", "out-of-order", "left-over", "task-failed", "special-rule", "house-rule"
]


class CrewError(Exception):
    """The base of every error below."""


class DealError(CrewError, ValueError):
    """The input is not a deal, or does not fit its mission.

    `place` is the path to the field at fault, such as `("tasks", 2)`. Readers use it to name
    the line. `code` says which fault of a record it is, if it is one.
    """

    def __init__(self, message: str, place: Place = (), code: str | None = None) -> None:
        super().__init__(message)
        self.place, self.code = place, code

    def saying(self, message: str, place: Place | None = None) -> "DealError":
        """The same fault in other words, or at another `place`."""
        return DealError(message, self.place if place is None else place, self.code)

    @property
    def line(self) -> int | None:
        """The line of the input, if it is known. The message then starts with it."""
        found = re.match(r"line ([0-9]+)\b", str(self))
        return int(found[1]) if found else None


class IllegalPlay(CrewError, ValueError):
    """The rules forbid this card, communication or set-up. `code` says which rule does."""

    def __init__(self, message: str, code: Foul | None = None) -> None:
        super().__init__(message)
        self.code = code


class EngineUnavailable(CrewError):
    """The engine or cluster that was asked for is not installed, or cannot be reached."""


class InternalFault(CrewError):
    """A bug in `crew`, such as a line that the referee refuses. Never an answer."""
