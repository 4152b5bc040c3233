"""Files the events of a game under the fields of its deal. Every reader builds this way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, assert_never

from crew.model.cards import UNKNOWN, Card
from crew.model.deal import Deal
from crew.model.events import (
    Dealt,
    Drawn,
    Event,
    HandedOver,
    Passed,
    Played,
    Predicted,
    RolesChosen,
    TaskTaken,
    TokensChanged,
    TurnedUp,
)
from crew.model.missions.editions import Edition, GameName, edition_of
from crew.model.missions.logbooks import missions
from crew.model.missions.special_rules import special_rule
from crew.model.setup import (
    Communication,
    Handover,
    HouseRule,
    Lack,
    Pile,
    Signal,
    Task,
    TokenChange,
)


@dataclass(eq=False, repr=False)
class Builder:
    """The terms of the game are set, and its events added. Nothing is checked before `deal`."""

    game: GameName = "planet-nine"
    mission: int | None = None
    timed: bool = False
    names: Sequence[str] = ()
    leader: int | None = None
    id: str | int | None = None
    rules: Sequence[str] = ()
    objectives: Sequence[HouseRule] = ()
    unseen: Sequence[Card] = ()
    any_leader: bool = False
    order_assumed: bool = False
    # What the crew may do, or is said to have done. An event settles it.
    tokens: TokenChange | None = None
    handover: bool | Handover = False
    distress: bool | Signal = False
    # What the events add.
    hands: tuple[tuple[Card, ...], ...] = ()
    covers: dict[Card, Card] = field(default_factory=dict)
    lacks: tuple[Lack, ...] = ()
    tasks: tuple[Task, ...] = ()
    roles: tuple[int, ...] = ()
    draws: tuple[Card, ...] = ()
    played: tuple[Card, ...] = ()
    communications: tuple[Communication, ...] = ()
    # These two tell who played what, and are no fields of a deal.
    players: tuple[int | None, ...] = ()  # for each card played, the seat that is named with it
    winners: dict[int, int] = field(default_factory=dict)  # those that are stated, by trick

    @classmethod
    def of(cls, deal: Deal) -> "Builder":
        """One that goes on from `deal`."""
        stated = {each.name: getattr(deal, each.name) for each in fields(deal)}
        winners = {pile.trick: pile.winner for pile in stated.pop("piles")}
        return cls(**stated, players=(None,) * len(deal.played), winners=winners)

    def add(self, *events: Event) -> "Builder":
        for event in events:
            match event:
                case Task():
                    self.tasks += (event,)
                case Dealt(cards, columns):
                    self.hands += (cards,)
                    self.covers = self.covers | dict(columns) if columns else self.covers
                case Played(cards, players, winner):
                    self.played += cards
                    self.players += players or (None,) * len(cards)
                    if winner is not None:
                        self.winners[len(self.played) // len(cards)] = winner
                case Communication():
                    self.communications += (event,)
                case Lack():
                    self.lacks += (event,)
                case TokensChanged(first, second):
                    tokens = self.tasks[first].token, self.tasks[second].token
                    self._change(first, token=tokens[1])
                    self._change(second, token=tokens[0])
                    self.tokens = "changed"
                case RolesChosen(seats):
                    self.roles = seats
                case TaskTaken(task, seat):
                    self._change(task, owner=seat)
                case HandedOver(task, seat):
                    self.handover = Handover(task, self.tasks[task].owner or 0)
                    self._change(task, owner=seat)
                case Predicted(task, tricks):
                    self._change(task, prediction=tricks)
                case Passed(seat, card, direction):
                    earlier = self.signal.cards if self.signal else ()
                    self.distress = Signal(direction, _with_card(earlier, seat, card))
                case Drawn(seat, card):
                    self.draws = _with_card(self.draws, seat, card)
                case TurnedUp(top, card):
                    self._turn_up(top, card)
                case _:
                    assert_never(event)
        return self

    def _change(self, number: int, **changes: Any) -> None:
        tasks = self.tasks
        self.tasks = (*tasks[:number], replace(tasks[number], **changes), *tasks[number + 1 :])

    def _turn_up(self, top: Card, card: Card) -> None:
        self.covers = self.covers | {top: card}
        # The draw may have put another's card there, which JARVIS was not dealt.
        if card not in self.draws and not any(card in hand for hand in self.hands):
            self.hands = tuple(
                _with_card(hand, hand.index(UNKNOWN), card) if top in hand else hand
                for hand in self.hands
            )

    @property
    def seats(self) -> int:
        return len(self.hands)

    @property
    def edition(self) -> Edition:
        return edition_of(self.game)

    @property
    def signal(self) -> Signal | None:
        return self.distress if isinstance(self.distress, Signal) else None

    @property
    def piles(self) -> tuple[Pile, ...]:
        """The tricks that have a winner, and name no players."""
        seats, players = self.seats, self.players
        return tuple(
            [Pile(n, w) for n, w in self.winners.items() if players[n * seats - 1] is None]
        )

    def past_draw(self, seats: int) -> bool:
        """Whether the mission has a draw, and trick 1 is over."""
        special = next((m.special for m in missions(self.game) if m.number == self.mission), None)
        return special_rule(special).draw and len(self.played) >= seats

    def passes(self, seats: int) -> Iterator[tuple[str, Sequence[Card], int]]:
        """The field, cards and step of each round of passing so far, if it has the right shape."""
        if self.signal and len(self.signal.cards) == seats:
            yield "distress", self.signal.cards, self.signal.step
        if len(self.draws) == seats and self.past_draw(seats):
            yield "draws", self.draws, 1

    def deal(self, **changes: Any) -> Deal:
        """The events as they were added, but for `changes`. Raises `DealError`."""
        stated: dict[str, Any] = (
            vars(self) | {"piles": self.piles if self.winners else ()} | changes
        )
        del stated["players"], stated["winners"]
        return Deal(**stated)


def _with_card(cards: tuple[Card, ...], place: int, card: Card) -> tuple[Card, ...]:
    return (*cards[:place], *[UNKNOWN] * (place - len(cards)), card, *cards[place + 1 :])


def after(deal: Deal, *events: Event) -> Deal:
    return Builder.of(deal).add(*events).deal()
