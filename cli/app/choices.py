"""What a player may tap, as data. The page sends an option's `act` back, and never reads it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from crew.model.deal import Deal
from crew.model.errors import DealError, IllegalPlay
from crew.model.game import stated_game
from crew.model.hidden.completions import Completions

Act: TypeAlias = Sequence[Any]  # a name in `state.ACTS`, and its arguments
Change: TypeAlias = Callable[..., Deal]


class Option(NamedTuple):
    label: str  # in a choice of `cards`, a card or "?"
    act: Act
    chosen: bool = False
    off: bool = False  # its act is refused, with the reason


class Choice(NamedTuple):
    title: str
    options: Sequence[Option]
    note: str = ""
    cards: bool = False


def possible(change: Change, *arguments: object) -> bool:
    """A quick test. The referee has the last word when the option is taken."""
    try:
        change(*arguments)
    except (DealError, IllegalPlay):
        return False
    return True


def refereed(deal: Deal) -> Completions | None:
    """Raises `DealError` if the deal cannot have come about. A hidden one has completions."""
    if deal.hidden:
        return Completions(deal)
    if deal.begun:
        stated_game(deal)
    return None
