"""One player's choices, each weighed on the completions of what that player knows."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from math import inf
from typing import Generic, NamedTuple, TypeVar

from crew.model.cards import INDEX, Card, CardSet, cards_in
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.hidden.knowledge import Knowledge, knowledge_of
from crew.model.hidden.view import view_of
from crew.model.language.message import say
from crew.model.missions.objectives import ANY_SEAT
from crew.model.missions.task_cards import lacks_prediction
from crew.model.picks import (
    Owners,
    open_duties,
    open_owners,
    passing,
    pick_choices,
    picked_in_turn,
    stated_owners,
    taking,
)
from crew.model.referee.communication import showable
from crew.model.setup import Communication
from crew.solver.advice.outlooks import Outlook
from crew.solver.advice.playouts import NOTHING, Moment, Style, leanings
from crew.solver.advice.shares import Shares, settle
from crew.solver.advice.talk import may_show, talk_of
from crew.solver.advice.trial import Sequel, Tasks, Trial, Work
from crew.solver.clock import Clock
from crew.solver.problem import Question

T = TypeVar("T")

# For the search of one completion and alternative, unless it decides the choice on a clock.
SHARE_NODES = 72_000
QUICK_NODES = 1_500  # for each sample, where few samples mean that somebody is waiting
SAFE = 0.97  # from this chance on, a gain is not worth a token, a signal or a longer game


class Weighed(NamedTuple, Generic[T]):
    """An alternative. None is to do nothing."""

    move: T
    outlook: Outlook
    share: float | None = None  # of the completions that were decided, if they were searched


class Adviser:
    """It forgets at once all that `seat` cannot see. Each choice comes back best first.

    Unless it is `thorough`, it works out no more than it needs to choose.
    """

    def __init__(
        self, deal: Deal, seat: int, work: Work, terrain: int | None = None, thorough: bool = True
    ) -> None:
        self.seat, self.work, self.undecided, self._thorough = seat, work, 0, thorough
        self.view = view = view_of(deal, seat)
        self.now = Moment(
            Question(owners=open_owners(view, stated_owners(view), 0)),
            talk_of(view, seat, terrain),
            tuple([(s.trick - 1, s.seat, INDEX[s.card]) for s in view.communications]),
            # Before the first card, nobody is known to have kept silent.
            undecided=0 if view.played else ANY_SEAT,
            picker=view.commander,
            drafted=picked_in_turn(view),
        )

    @cached_property
    def fitting(self) -> Knowledge:
        # The draft is followed by the predictions, and so the next card is played after them.
        fits = knowledge_of(self.view)
        return fits if open_duties(self.view) else fits.once_predicted()

    @cached_property
    def trial(self) -> Trial:
        return Trial(self.fitting, self.seat, self.work)

    def hand(self) -> CardSet:
        """What the seat holds face up. Raises `DealError` if any of that is not known."""
        if not self.fitting.knows_hand(self.seat):
            player, dummy = self.view.player(self.seat), self.seat == self.view.jarvis
            lacking = say("advice.needs-column" if dummy else "advice.needs-hand", player=player)
            raise DealError(lacking, ("hands", self.seat))
        return self.fitting.surely_held(self.seat)

    def picks(self, stated: Owners, passed: int) -> list[Weighed[int | None]]:
        """Empty if the seat can take no duty. `stated` may have one role of two, as no deal has."""
        deal, seat = self.view, self.seat
        owners, after = open_owners(deal, stated, passed), (seat + 1) % deal.seats
        now = self.now._replace(question=Question(owners=owners), picker=seat)
        habits = self.leanings(now) if any(mask & mask - 1 for mask in owners) else {}
        steps = {}
        for duty in pick_choices(deal, stated, passed, seat):
            left = (
                passing(owners, stated, 1 << seat) if duty is None else taking(owners, duty, seat)
            )
            moment = now._replace(question=Question(owners=left), picker=after)
            leaning = habits.get(NOTHING if duty is None else duty, (1, 1))
            steps[duty] = Sequel(moment, leanings=leaning)
        return self.weigh(now, steps, 1 / 2, searched=True)

    def predictions(self) -> list[Weighed[int]]:
        """Empty unless the seat has yet to predict its tricks. The best is then taken as stated."""
        tasks = enumerate(self.view.tasks)
        own = [n for n, task in tasks if task.owner == self.seat and lacks_prediction(task)]
        if not own or self.view.played:
            return []

        def predicted(tricks: int, tasks: Tasks) -> Tasks:
            return tuple(
                [replace(t, prediction=tricks) if n in own else t for n, t in enumerate(tasks)]
            )

        steps = {n: Sequel(self.now, partial(predicted, n)) for n in range(self.view.tricks + 1)}
        # Those games tell nothing of the hands or the partners if they are lost from the start.
        self.trial.settled = steps[self.view.tricks // self.view.seats].tasks
        weighed = self.weigh(self.now, steps, 1 / 3, searched=True)
        self.trial.settled = steps[weighed[0].move].tasks
        return weighed

    def shows(self) -> list[Weighed[Communication | None]]:
        """Empty if the seat may not show a card now. The best is then taken as shown."""
        deal, seat, now = self.view, self.seat, self.now
        trick, cards = len(deal.played) // deal.seats, showable(cards_in(self.hand()))
        if not cards or not may_show(now.talk, seat, len(deal.played), deal.seats, now.shown):
            return []
        habits = self.leanings(now._replace(undecided=1 << seat))
        # The seats before this one have had their say.
        leader = self.fitting.seat
        turns = range((seat - leader) % deal.seats + 1, deal.seats)
        later = now._replace(undecided=sum(1 << (leader + turn) % deal.seats for turn in turns))
        steps: dict[Communication | None, Sequel] = {
            None: Sequel(later, leanings=habits.get(NOTHING, (1, 1)))
        }
        for card, mark in cards.items():
            shown = Communication(seat, card, mark if now.talk.marked else None, trick + 1)
            moment = later._replace(shown=(*now.shown, (trick, seat, INDEX[card])))
            steps[shown] = Sequel(moment, leanings=habits.get(INDEX[card], (1, 1)))
        weighed = self.weigh(now._replace(undecided=later.undecided | 1 << seat), steps, 1 / 4)
        self.now = now._replace(shown=steps[weighed[0].move].moment.shown)
        return weighed

    def cards(self, part: float = 1 / 2) -> list[Weighed[Card]]:
        """On the seat's turn."""
        return self.weigh(self.now._replace(undecided=0), self.plays(), part, searched=True)

    def plays(self) -> dict[Card, Sequel]:
        now = self.now._replace(undecided=0)
        habits, owners = self.leanings(now), now.question.owners
        if (len(self.view.played) + 1) % self.view.seats == 0:
            now = now._replace(undecided=ANY_SEAT)
        return {
            card: Sequel(
                now._replace(question=Question((INDEX[card],), owners=owners)),
                leanings=habits.get(INDEX[card], (1, 1)),
            )
            for card in cards_in(self.fitting.surely_legal())
        }

    def leanings(self, moment: Moment) -> dict[int, tuple[float, float]]:
        """For each alternative of the next choice, as in a `Sequel`."""
        of: Callable[[Style], dict[int, float]] = partial(
            leanings, *self.trial.example(moment), self.work.habits
        )
        expert, helper = of("expert"), of("helper")
        return {move: (expert[move], helper[move]) for move in expert}

    def weigh(
        self, now: Moment, steps: Mapping[T, Sequel], part: float, *, searched: bool = False
    ) -> list[Weighed[T]]:
        """It may take that `part` of the time that is left. With `searched`, each has a share."""
        if not steps:
            return []
        sequels, clock = list(steps.values()), self.work.clock
        outlooks, shares = self.trial.play(now, sequels, part * 2 / 3), Shares(len(steps), 1)
        # Open hands decide where no practice game finds the way.
        lost = not any(each.chance for each in outlooks)
        if searched and (lost or self._thorough):
            shares = self.trial.search(sequels, part)
            quick = inf if self._thorough else QUICK_NODES * self.work.samples
            nodes = inf if lost and clock.left < inf else min(SHARE_NODES, quick)
            settle([shares], Clock(part * clock.left), nodes)
            self.undecided += shares.undecided
        idle = [each.chance for move, each in zip(steps, outlooks, strict=True) if move is None]
        if idle and idle[0] >= SAFE:
            outlooks = [each._replace(chance=min(each.chance, idle[0])) for each in outlooks]
        weighed = [Weighed(move, outlooks[n], shares.share(n)) for n, move in enumerate(steps)]

        def rank(each: Weighed[T]) -> tuple[float, ...]:
            chance, habit = each.outlook.chance, sum(steps[each.move].leanings)
            # A sure win is taken at once, and nothing is spent on what would do no better.
            haste = -round(each.outlook.tricks, 1) if chance >= SAFE else 0
            return chance, lost * (each.share or 0), each.move is None, haste, habit

        return sorted(weighed, key=rank, reverse=True)
