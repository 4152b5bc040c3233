"""Advice, a fair judgement of a card, and their JSON."""

from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from crew.model.answers import Ruling
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.formats.json_writer import Json, json_form
from crew.model.language.message import say
from crew.model.language.render import Sentence
from crew.model.setup import Communication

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
    chance: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    """What `seat` should do now. Each kind of choice has its alternatives, the advised one first.

    A kind without alternatives is not due. None among them is to pass, or to show nothing.
    """

    seat: int
    samples: int
    exact: bool  # they are all the completions that there are, and all were decided
    take: int | None = None
    tasks: tuple[Prospect[int | None], ...] = ()
    role: int | None = None
    roles: tuple[Prospect[int | None], ...] = ()
    predict: int | None = None
    predictions: tuple[Prospect[int], ...] = ()
    show: Communication | None = None
    shows: tuple[Prospect[Communication | None], ...] = ()
    play: Card | None = None
    cards: tuple[Prospect[Card], ...] = ()
    why: tuple[Sentence, ...] = ()  # one for each choice that is due, in the order above
    undecided: int = 0  # searches that the time limit cut short, which no share counts
    # All that the advice rests on, and where the mission stands once play can begin.
    view: Deal = field(repr=False, compare=False)
    ruling: Ruling | None = field(default=None, repr=False, compare=False)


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


def _prospects(prospects: tuple[Prospect[Any], ...], name: str) -> list[Json]:
    return [{name: p.choice, "share": p.share, "chance": round(p.chance, 4)} for p in prospects]


def _shown(shown: Communication | None) -> Json:
    return {"card": shown and shown.card, "mark": shown and shown.mark}


@json_form.register
def _advice(advice: Advice) -> Json:
    return {
        "seat": advice.seat,
        "samples": advice.samples,
        "exact": advice.exact,
        "take": advice.take,
        "tasks": _prospects(advice.tasks, "task"),
        "role": advice.role,
        "roles": _prospects(advice.roles, "role"),
        "predict": advice.predict,
        "predictions": _prospects(advice.predictions, "tricks"),
        "show": advice.show and _shown(advice.show),
        "shows": [{**_shown(p.choice), "chance": round(p.chance, 4)} for p in advice.shows],
        "play": advice.play,
        "cards": _prospects(advice.cards, "card"),
        "why": list(advice.why),
        "undecided": advice.undecided,
        "note": Sentence(FIGURES),
    }


@json_form.register
def _fair_card(card: FairCard) -> Json:
    return {
        "index": card.index,
        "share": card.share,
        "best": card.best,
        "best_share": card.best_share,
        "judgement": card.judgement,
        "mistake_share": card.mistake_share,
        "views": card.views,
    }
