"""What Python offers a player to tap. The page makes the change to its record."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, TypeAlias

from crew.model.language.message import Message

Act: TypeAlias = Annotated[Sequence[Any], "Act"]


class Button(NamedTuple):
    label: Message | str  # a number; or in a menu of `cards`, a card or "?"
    act: Act
    chosen: bool = False


class Menu(NamedTuple):
    title: Message
    options: Sequence[Button]
    due: bool  # it is asked now, and not only open to correction
    cards: bool = True
