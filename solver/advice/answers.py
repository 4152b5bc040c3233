"""Advice, and a fair judgement of a card."""

from dataclasses import dataclass, field
from typing import Annotated, Generic, Literal, TypeAlias, TypeVar

from crew.model.answers import Ruling, Status
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.language.message import say
from crew.model.language.render import Sentence
from crew.model.missions.tokens import Tokens
from crew.model.setup import Communication, Direction
from crew.model.shapes import IfAny, Inline, Internal, Key

T = TypeVar("T", covariant=True)
Judgement: TypeAlias = Literal["sound", "mistake", "bad-luck"]

FIGURES = say("advice.figures")


@dataclass(frozen=True, slots=True, kw_only=True)
class Prospect(Generic[T]):
    """How one alternative fares in the sampled completions.

    `chance` is that of a win with hidden hands, from practice games, and ranks the alternatives.
    `share` of the completions that were decided can still be won with open hands. It is there for a
    task, a role, a prediction and a card to play, unless none was decided.
    """

    choice: T
    share: float | None
    chance: float
    behind: Internal[float] = 0  # the advised one's chance


@dataclass(frozen=True, slots=True, kw_only=True)
class Passing:
    """The distress signal goes in this `direction`, and the player passes `card`."""

    direction: Direction
    card: Card


@dataclass(frozen=True, slots=True, kw_only=True)
class Handing:
    """The task at this index is handed over `to` a seat."""

    task: int
    to: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    """What `seat` should do now. Each kind of choice has its alternatives, the advised one first.

    A kind without alternatives is not due. None among them is to pass, or to do nothing. Later
    choices are advised as if the tokens, the owners and the hands stayed as they are.
    """

    seat: int
    samples: int
    exact: bool  # they are all the completions that there are, and all were decided
    tokens: Tokens | None = None
    token_changes: tuple[Prospect[Annotated[Tokens | None, Key("tokens")]], ...] = ()
    choose: int | None = None
    players: tuple[Prospect[Annotated[int, Key("seat")]], ...] = ()
    answer: bool | None = None
    answers: tuple[Prospect[Annotated[bool, Key("answer")]], ...] = ()
    take: int | None = None
    tasks: tuple[Prospect[Annotated[int | None, Key("task")]], ...] = ()
    role: int | None = None
    roles: tuple[Prospect[Annotated[int | None, Key("role")]], ...] = ()
    handover: Handing | None = None
    handovers: tuple[Prospect[Inline[Handing | None]], ...] = ()
    predict: int | None = None
    predictions: tuple[Prospect[Annotated[int, Key("tricks")]], ...] = ()
    distress: Passing | None = None
    signals: tuple[Prospect[Inline[Passing | None]], ...] = ()
    show: Communication | None = None
    shows: tuple[Prospect[Inline[Communication | None]], ...] = ()
    play: Card | None = None
    cards: tuple[Prospect[Annotated[Card, Key("card")]], ...] = ()
    why: tuple[Sentence, ...] = ()  # one for each choice that is due, in the order above
    undecided: int = 0  # searches that were cut short, which no share counts
    note: Sentence = field(default_factory=lambda: Sentence(FIGURES), repr=False, compare=False)
    # All that the advice rests on, and where the mission stands once play can begin.
    view: Internal[Deal] = field(repr=False, compare=False)
    ruling: Internal[Ruling | None] = field(default=None, repr=False, compare=False)

    @property
    def status(self) -> Status:
        return self.ruling.status if self.ruling else "open"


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
