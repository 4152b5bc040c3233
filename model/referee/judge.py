"""Replays a line trick by trick and says where the mission stands."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from crew.model.cards import ALL_CARDS, Card, CardSet
from crew.model.deal import Deal
from crew.model.errors import IllegalPlay
from crew.model.missions.objectives import Between, Captured, Demand, Goal, Objective, Order
from crew.model.missions.plan import goals_of
from crew.model.position import Position, Trick
from crew.model.referee.communication import check_communications
from crew.model.referee.reasons import loss_reason
from crew.model.referee.setup import check_setup, stated_setup
from crew.model.referee.standing import Scoresheet, forbids_lead
from crew.model.setup import Setup
from crew.model.words import count_of, demand_words, listing

Status: TypeAlias = Literal["open", "won", "lost", "illegal"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Ruling:
    """Where a mission stands.

    `trick` is the one that decided it, or else the one to be played; 0 is the set-up. `tricks`
    are the finished ones, and `done[i]` holds the indices of the tasks done in `tricks[i]`.
    """

    status: Status
    trick: int
    reason: str
    tricks: tuple[Trick, ...] = ()
    done: tuple[tuple[int, ...], ...] = ()


class Referee:
    """Follows one game. Raises `IllegalPlay` for an illegal set-up, card or communication."""

    def __init__(self, deal: Deal, setup: Setup, waived: Collection[Demand] = ()) -> None:
        check_setup(deal, setup)
        self.deal, self.setup = deal, setup
        self.position = Position(deal, setup)
        self.status: Status = "open"
        self.done: list[tuple[int, ...]] = []
        self._loss = ""
        self._draw_unknown = deal.brief.special == "random-pass" and not setup.draws
        self._sheet = Scoresheet(self.position, draw_unknown=self._draw_unknown)
        # Each open goal, what each of its surviving ways still waits for, and the cards to watch.
        self._open = [
            (goal, [way.objectives for way in goal.ways], ALL_CARDS)
            for goal in goals_of(deal, setup, waived)
        ]
        self._judge(ALL_CARDS)

    def play_all(self, cards: Iterable[Card]) -> None:
        """Stops when the mission is decided: the table would have, too."""
        position, talk = self.position, self.deal.communications
        if self.status != "open":
            return
        for card in cards:
            if self._draw_unknown and position.tricks:
                raise IllegalPlay(
                    "play goes past trick 1, so the set-up must state the cards drawn"
                )
            if talk and not position.trick:
                check_communications(position, self.setup)
            position.play(card)
            if not position.trick:
                self._sheet.record(position.tricks[-1])
                self.done.append(self._judge(self._sheet.latest if self._sheet.left else ALL_CARDS))
                if self.status != "open":
                    return
        if position.trick:
            self._judge_lead()
        if talk and not position.trick:
            check_communications(position, self.setup)

    def _judge_lead(self) -> None:
        """A forbidden lead loses at once, without waiting for the end of the trick."""
        leader, card = self.position.leader, self.position.trick[0]
        for goal, ways, _ in self._open:
            if all(any(forbids_lead(each, leader, card) for each in way) for way in ways):
                demand = demand_words(self.deal, goal.demand, self.setup)
                self.status, self._loss = (
                    "lost",
                    f"{demand}, but {self.deal.name(leader)} led {card}",
                )
                return

    def _judge(self, cards: CardSet) -> tuple[int, ...]:
        """Looks again at the goals that `cards` can affect. Returns the tasks just done."""
        still_open, done = [], []
        for entry in self._open:
            goal, ways, watched = entry
            if not watched & cards:
                still_open.append(entry)
            elif not (surviving := self._surviving(goal, ways)):
                self.status = "lost"
            elif all(surviving):
                still_open.append((goal, surviving, _watched(surviving)))
            elif goal.demand.kind == "task":
                done.append(goal.demand.number)
        self._open = still_open
        if not still_open and self.status == "open":
            self.status = "won"
        return tuple(done)

    def _surviving(
        self, goal: Goal, ways: list[tuple[Objective, ...]]
    ) -> list[tuple[Objective, ...]]:
        surviving = []
        for objectives in ways:
            waiting = []
            for objective in objectives:
                standing = self._sheet.standing(objective)
                if standing is False:
                    break
                if standing is None:
                    waiting.append(objective)
            else:
                surviving.append(tuple(waiting))
        if not surviving and not self._loss:
            self._loss = loss_reason(self._sheet, self.setup, goal, objective)
        return surviving

    def ruling(self, objection: str = "") -> Ruling:
        tricks = tuple(self.position.tricks)
        status: Status = "illegal" if objection else self.status
        reason = objection or self._loss or self._progress()
        trick = len(tricks) + (status in ("open", "illegal") or bool(self.position.trick))
        return Ruling(
            status=status, trick=trick, reason=reason, tricks=tricks, done=tuple(self.done)
        )

    def _progress(self) -> str:
        if self.status == "won":
            return f"the mission is complete after {count_of(len(self.done), 'trick')}"
        demands = dict.fromkeys(g.demand for g, *_ in self._open if g.demand.kind != "token")
        waiting = listing(demand_words(self.deal, demand, self.setup) for demand in demands)
        return f"{self.deal.name(self.position.seat)} is to play; {waiting}"


def _watched(ways: list[tuple[Objective, ...]]) -> CardSet:
    """Before the last trick, only one with some of these cards can settle the goal."""
    if len(ways) == 1 == len(ways[0]):
        (objective,) = ways[0]
        if isinstance(objective, Between) and isinstance(objective.what, Captured):
            return objective.what.cards
        if isinstance(objective, Order):
            return objective.first | objective.then
    return ALL_CARDS


def check(
    deal: Deal, setup: Setup | None = None, line: Iterable[Iterable[Card]] | None = None
) -> Ruling:
    """Judge `line` under `setup`: by default, the deal's own `played` and stated set-up.

    Raises `DealError` if there is no `setup` and the deal leaves part of it open.
    """
    try:
        referee = Referee(deal, setup or stated_setup(deal))
    except IllegalPlay as objection:
        return Ruling(status="illegal", trick=0, reason=str(objection))
    try:
        referee.play_all(deal.played if line is None else (c for trick in line for c in trick))
    except IllegalPlay as objection:
        return referee.ruling(str(objection))
    return referee.ruling()
