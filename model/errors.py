"""The errors that `crew` raises."""

import re
from typing import TypeAlias

Place: TypeAlias = tuple[str | int, ...]


class CrewError(Exception):
    """The base of every error below."""


class DealError(CrewError, ValueError):
    """The input is not a deal, or does not fit its mission.

    `place` is the path to the field at fault, such as `("tasks", 2)`. Readers use it to name
    the line.
    """

    def __init__(self, message: str, place: Place = ()) -> None:
        super().__init__(message)
        self.place = place

    @property
    def line(self) -> int | None:
        """The line of the input, if it is known. The message then starts with it."""
        found = re.match(r"line ([0-9]+)\b", str(self))
        return int(found[1]) if found else None


class IllegalPlay(CrewError, ValueError):
    """The rules forbid this card, communication or set-up."""


class EngineUnavailable(CrewError):
    """The engine or cluster that was asked for is not installed, or cannot be reached."""


class InternalFault(CrewError):
    """A bug in `crew`, such as a line that the referee refuses. Never an answer."""
