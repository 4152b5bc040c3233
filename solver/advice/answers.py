"""Advice, and a fair judgement of a card."""

from dataclasses import dataclass, field
from typing import Annotated, Generic, Literal, TypeAlias, TypeVar

from crew.model.answers import Ruling, Status
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.language.message import say
from crew.model.language.render import Sentence
from crew.model.setup import Communication
from crew.model.shapes import IfAny, InJson, Inline, Internal, Key, Via

T = TypeVar("T", covariant=True)
Judgement: TypeAlias = Literal["sound", "mistake", "bad-luck"]

FIGURES = say("advice.figures")


@dataclass(frozen=True, slots=True, kw_only=True)
class Prospect(Generic[T]):
    """How one alternative fares in the sampled completions.

    `share` of those that were decided can still be won with open hands after it. It is None for a
    card that is shown, and if none was decided in time.
    `chance` is the part of the playouts with hidden hands that are won.
    """

    choice: T
    share: float | None
    chance: Annotated[float, Via(lambda chance: round(chance, 4))]
    behind: Internal[float] = 0  # the advised one, in the score that counts both and the habits


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    """What `seat` should do now. Each kind of choice has its alternatives, the advised one first.

    A kind without alternatives is not due. None among them is to pass, or to show nothing.
    """

    seat: int
    samples: int
    exact: bool  # they are all the completions that there are, and all were decided
    take: int | None = None
    tasks: tuple[Prospect[Annotated[int | None, Key("task")]], ...] = ()
    role: int | None = None
    roles: tuple[Prospect[Annotated[int | None, Key("role")]], ...] = ()
    predict: int | None = None
    predictions: tuple[Prospect[Annotated[int, Key("tricks")]], ...] = ()
    show: Communication | None = None
    shows: tuple[Prospect[Inline[Communication | None]], ...] = ()
    play: Card | None = None
    cards: tuple[Prospect[Annotated[Card, Key("card")]], ...] = ()
    why: tuple[Sentence, ...] = ()  # one for each choice that is due, in the order above
    undecided: int = 0  # searches that the time limit cut short, which no share counts
    # All that the advice rests on, and where the mission stands once play can begin.
    view: Internal[Deal] = field(repr=False, compare=False)
    ruling: Internal[Ruling | None] = field(default=None, repr=False, compare=False)

    @property
    def status(self) -> Status:
        return self.ruling.status if self.ruling else "open"

    @property
    def note(self) -> InJson[str]:
        return Sentence(FIGURES)


@dataclass(frozen=True, slots=True, kw_only=True)
class FairCard:
    """`played[index]` by what its player could see. `share` is as in a `Prospect`.

    It is a "mistake" if `best` was clearly better. It is "bad-luck" if it was not, and yet it is
    the card that lost the mission.

    If the record leaves its player several `views`, it was a mistake in `mistake_share` of the
    deals that fit. The other fields are then as in most of those deals.
    """

    index: int
    share: float
    best: Card
    best_share: float
    judgement: Judgement
    mistake_share: float = 0
    views: int = 1
    why: IfAny[tuple[Sentence, ...]] = ()  # for a mistake, in any of the views
    # Some deals that fit such a view and in which it loses, each with the cards that win there.
    losses: Internal[tuple[tuple[Deal, tuple[Card, ...]], ...]] = field(
        default=(), repr=False, compare=False
    )
