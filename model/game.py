"""A game in progress: a position with its referee."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain

from crew.model.answers import Line, Ruling, Status, TaskState
from crew.model.cards import BIT, Card, CardSet
from crew.model.deal import Deal, expect_deal
from crew.model.english import count_of, listing
from crew.model.errors import DealError, IllegalPlay
from crew.model.goals import goals_of
from crew.model.missions.objectives import Demand, named_sets
from crew.model.position import Position
from crew.model.referee.communication import breaches, check_communication
from crew.model.referee.judge import Loss, Standing, judge, judge_lead, opening
from crew.model.referee.scoresheet import Scoresheet
from crew.model.referee.setup import check_setup, owners_warning, stated_setup, with_setup
from crew.model.setup import Communication, Mark, Setup, Task
from crew.model.wording import (
    ASSUMED_HEADING,
    ASSUMED_NOTE,
    assumed_tricks,
    blocked_words,
    demand_words,
    loss_words,
)

_task_state = cache(TaskState)  # there are few, and every ruling lists them
DRAW_UNSTATED = "the legal cards are not known until the cards drawn are stated"


class Game:
    """The game after the cards that `deal` has played and shown, under its own set-up or `setup`.

    Raises `DealError` if the set-up is still open, and `IllegalPlay` for an illegal set-up, card
    or communication. Play may go on once the mission is decided, and no longer changes `status`.
    Only the attributes that docs/library.md lists are promised; the others are internal.
    """

    def __init__(self, deal: Deal, setup: Setup | None = None) -> None:
        if setup:
            check_setup(expect_deal(deal), setup)
            deal = with_setup(deal, setup)
        self._open(deal, None, ())
        self.replay(deal.played)

    @classmethod
    def opening(
        cls, deal: Deal, setup: Setup | None = None, waived: Collection[Demand] = ()
    ) -> Game:
        """The game before any card is played or shown. The `waived` demands are not judged."""
        game = object.__new__(cls)
        game._open(deal, setup, waived)
        return game

    def _open(self, deal: Deal, setup: Setup | None, waived: Collection[Demand]) -> None:
        self.deal, self.setup = expect_deal(deal), setup or stated_setup(deal)
        check_setup(deal, self.setup)
        self.position = Position(deal, self.setup)
        self.draw_open = deal.special.draw and not self.setup.draws
        self._shown: tuple[Communication, ...] = ()
        self._stray: tuple[str, ...] = ()  # the card at which the replay stopped, as a warning
        sheet = Scoresheet(deal.table, None if self.draw_open else self.position.final_hands)
        # Before the first trick and after each one, up to that which decides the mission.
        self._standings = [opening(goals_of(deal, self.setup, waived), sheet)]

    def copy(self) -> Game:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.position = self.position.copy()
        twin._standings = self._standings[:]
        return twin

    def to_deal(self) -> Deal:
        """The deal with the cards that are played and shown now."""
        return replace(self.deal, played=self.played, communications=self._shown)

    @property
    def seat(self) -> int:
        return self.position.seat

    def legal_moves(self) -> list[Card]:
        """None after the last trick, or after trick 1 of mission 12 if the draw is not stated."""
        return [] if self.draw_open and self.position.taken else self.position.legal_moves()

    @property
    def played(self) -> tuple[Card, ...]:
        return self.position.played

    @property
    def line(self) -> Line:
        """The finished tricks, up to the one that decided the mission."""
        return tuple([taken[1] for taken in self.position.taken[: len(self._standings) - 1]])

    @property
    def communications(self) -> tuple[Communication, ...]:
        return self._shown

    def play(self, card: Card) -> None:
        """Play `card` for the seat whose turn it is. Raises `IllegalPlay`, and changes nothing."""
        self.play_all((card,))

    def play_all(self, cards: Iterable[Card]) -> None:
        position, standings, line = self.position, self._standings, tuple(cards)
        # What the hands hold after trick 1 is not known until the draw is.
        room = self.deal.seats - len(self.played) if self.draw_open else len(line)
        try:
            position.play_all(line[:room])
        finally:
            last = standings[-1]
            for taken in position.taken[len(standings) - 1 :]:
                if last.status == "open":
                    standings.append(last := judge(last.open, last.sheet.after(taken)))
        if line[room:]:
            raise IllegalPlay(
                "play goes past trick 1, so the set-up must state the cards drawn", "draw"
            )

    def communicate(self, seat: int, card: Card, mark: Mark | None = None) -> None:
        """`seat` shows `card` before the coming trick. Raises `IllegalPlay`."""
        if seat not in range(self.deal.seats) or card not in BIT:
            raise IllegalPlay(f"seat {seat!r} cannot show {card!r}", "communication")
        shown = Communication(seat, card, mark, len(self.position.taken) + 1)
        check_communication(self.position, self.setup, shown, self._shown)
        self._shown += (shown,)

    def replay(self, cards: Iterable[Card]) -> None:
        """Play `cards` from the opening, and show the deal's communications between the tricks.

        Once the mission is decided, a card that cannot be played ends the replay, with a warning.
        """
        line, seats = list(cards), self.deal.seats
        try:
            for shown in sorted(self.deal.communications, key=lambda shown: shown.trick):
                due = (shown.trick - 1) * seats
                self.play_all(line[len(self.played) : due])
                if len(self.played) == due and self.status == "open":
                    self.communicate(shown.seat, shown.card, shown.mark)
            self.play_all(line[len(self.played) :])
        except IllegalPlay as objection:
            if self._standings[-1].status == "open":
                raise
            trick = len(self.position.taken) + 1
            self._stray = (stray_words(trick, str(objection)),)

    def undo(self) -> Card:
        """Take the last card back, with any card shown after it. Raises `IllegalPlay` if none."""
        if not self.played:
            raise IllegalPlay("no card has been played")
        card = self.position.take_back()
        trick = len(self.position.taken) + 1
        del self._standings[trick:]
        self._stray = ()
        if self._shown:
            self._shown = tuple(shown for shown in self._shown if shown.trick <= trick)
        return card

    @property
    def status(self) -> Status:
        last = self._standings[-1]
        return "lost" if last.status == "open" and self._losses() else last.status

    @property
    def standing(self) -> Standing:
        """After the latest trick, or after the one that decided the mission."""
        return self._standings[-1]

    def _losses(self) -> list[Loss]:
        last, position = self._standings[-1], self.position
        if last.status == "open" and position.trick:
            return judge_lead(last, position.leader, position.trick[0])
        return last.losses

    @property
    def tasks(self) -> tuple[TaskState, ...]:
        return task_states(self.setup.tasks, self._standings, self._losses())

    def tells_apart(self, pair: CardSet) -> bool:
        """Whether any goal that is still open makes a difference between two cards."""
        for _, ways, watched in self._standings[-1].open:
            for objective in chain(*ways) if watched & pair else ():
                if any(0 < cards & pair < pair for cards in named_sets(objective)):
                    return True
        return False

    def ruling(self, objection: IllegalPlay | None = None) -> Ruling:
        """Where the mission stands; or, with the `objection` to a play, why that is illegal."""
        last, tasks = self._standings[-1], self.tasks
        status: Status = "illegal" if objection else self.status
        tricks = tuple(self.position.tricks[: last.sheet.number])
        on_table = tuple(self.position.trick) if last.status == "open" else ()
        losses, under_way = self._losses(), status in ("open", "illegal")
        return Ruling(
            status=status,
            trick=len(tricks) + (last.status == "open"),
            reason=str(objection) if objection else self._reason(last),
            tricks=tricks,
            done=tasks_done(tasks, len(tricks)),
            on_table=on_table,
            tasks=tasks,
            code=objection.code if objection else losses[0].code() if losses else None,
            seat=self.position.seat if under_way else None,
            legal=tuple(self.legal_moves()) if under_way else (),
            communications=self._shown,
            warnings=self._warnings(),
        )

    def _warnings(self) -> tuple[str, ...]:
        deal, found = self.deal, []
        if self.setup.tasks is deal.tasks and (owners := owners_warning(deal)):
            found.append(owners)
        if self._shown:
            found += breaches(deal, self.setup, self._shown)
        if self.draw_open and self.position.taken and self.status == "open":
            found.append(DRAW_UNSTATED)
        if self._blocked():
            found.append(blocked_words(self.position))
        return (*found, *self._stray)

    def _blocked(self) -> bool:
        """Whether mission 12's stated draw leaves the player of trick 1 without a card."""
        return not self.position.taken and not self.legal_moves() and self.status == "open"

    def _reason(self, last: Standing) -> str:
        if self._blocked():
            return blocked_words(self.position)
        return reason_words(self.deal, self.setup, last, self._losses(), self.position.seat)


def task_states(
    tasks: Sequence[Task], standings: Sequence[Standing], losses: Sequence[Loss]
) -> tuple[TaskState, ...]:
    """Where each task stands. One that is won out of order has failed."""
    states = [_task_state(state="open")] * len(tasks)
    for standing in standings:
        for goal in standing.met:
            if goal.demand.kind == "task":
                states[goal.demand.number] = _task_state(state="done", trick=standing.sheet.number)
    for loss in losses:
        early, trick = loss.out_of_order(), loss.sheet.number + bool(loss.lead)
        for number, task in enumerate(tasks):
            if loss.goal.demand == Demand("task", number) or BIT.get(task.card, 0) & early:
                states[number] = _task_state(state="failed", trick=trick)
    return tuple(states)


def tasks_done(tasks: Sequence[TaskState], tricks: int) -> tuple[tuple[int, ...], ...]:
    """For each trick, the indices of the tasks done in it."""
    done: list[tuple[int, ...]] = [()] * tricks
    for number, task in enumerate(tasks):
        if task.state == "done" and task.trick:
            done[task.trick - 1] += (number,)
    return tuple(done)


def reason_words(
    deal: Deal, setup: Setup, last: Standing, losses: Sequence[Loss], seat: int
) -> str:
    """How the mission was decided, or what it waits for while `seat` is to play."""
    if last.status == "won":
        return f"the mission is complete after {count_of(last.sheet.number, 'trick')}"
    if losses:
        return loss_words(deal, setup, losses[0])
    demands = dict.fromkeys(g.demand for g, *_ in last.open if g.demand.kind != "token")
    waiting = listing(demand_words(deal, demand, setup) for demand in demands)
    return f"{deal.name(seat)} is to play; {waiting}"


def stray_words(trick: int, objection: str) -> str:
    return f"after the end, a card of trick {trick} is illegal: {objection}"


def ruling_on(
    deal: Deal, setup: Setup | None = None, line: Iterable[Iterable[Card]] | None = None
) -> Ruling:
    """`crew.check` for a deal whose cards are all known."""
    try:
        game = Game.opening(deal, setup)
    except IllegalPlay as objection:
        tasks = (_task_state(state="open"),) * len(deal.tasks)
        return Ruling(status="illegal", trick=0, reason=str(objection), code="set-up", tasks=tasks)
    tricks = [deal.played] if line is None else ([t] if isinstance(t, str) else t for t in line)
    try:
        game.replay(chain(*tricks))
    except IllegalPlay as objection:
        return game.ruling(objection)
    return game.ruling()


def stated_game(deal: Deal) -> Game:
    """`Game(deal)` for a question about the deal, to which illegal play is bad input."""
    try:
        return Game(deal)
    except IllegalPlay:
        ruling = ruling_on(deal)
    where = f"trick {ruling.trick}" if ruling.trick else "the set-up"
    message = f"{where}: {ruling.reason}"
    if ruling.trick and (tricks := assumed_tricks(deal)):
        message += f"; {ASSUMED_HEADING}: {' / '.join(tricks)}; {ASSUMED_NOTE}"
    raise DealError(message, ("played",))
