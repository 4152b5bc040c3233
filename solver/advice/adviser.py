"""One player's choices, each weighed on the completions of what that player knows."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import log, sqrt
from typing import NamedTuple

from crew.model.cards import DECK, INDEX, CardSet, cards_in, indices
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.hidden.knowledge import Knowledge, knowledge_of
from crew.model.hidden.view import view_of
from crew.model.language.message import say
from crew.model.missions.objectives import ANY_SEAT
from crew.model.missions.task_cards import lacks_prediction
from crew.model.picks import Owners, first_picks, open_duties, open_owners, passing, taking
from crew.model.referee.communication import showable
from crew.model.setup import Communication
from crew.solver.advice.playouts import NOTHING, Moment, leanings
from crew.solver.advice.shares import Shares, settle
from crew.solver.advice.talk import talk_of
from crew.solver.advice.trial import Outlook, Sequel, Trial, Work
from crew.solver.clock import Clock

# A few hundred playouts are a rough measure, so the habits have a say too. They have more before
# play, where the playouts are longer and the alternatives closer, and less in a larger sample.
HABIT_IN_PLAY, HABIT_BEFORE, ROUGH_SAMPLE = 0.015, 0.08, 48
# The share that is winnable with open hands decides where no playout finds the way.
OPEN_HANDS = 0.2
# A card that the habits show more rarely than this would be misread, so it is never advised.
ODD_SHOW = 0.02


class Weighed(NamedTuple):
    """An alternative: a card, a duty, a prediction or `NOTHING`."""

    move: int
    outlook: Outlook
    share: float | None  # of the completions that were decided, if open hands make a difference
    score: float  # by which it is ranked


class Weighing(NamedTuple):
    """The alternatives of one choice. Their `shares` may be searched further."""

    outlooks: Mapping[int, Outlook]
    shares: Shares
    leanings: Mapping[int, float]  # what the habits add to each score

    def score(self, move: int, share: float | None) -> float:
        return self.outlooks[move].chance + OPEN_HANDS * (share or 0) + self.leanings[move]

    def ranked(self) -> list[Weighed]:
        weighed = []
        for move, outlook in self.outlooks.items():
            found = self.shares.winnable.get(move, [])
            decided = len(found) - found.count(None)
            share = found.count(True) / decided if decided else None
            weighed.append(Weighed(move, outlook, share, self.score(move, share)))
        return sorted(weighed, key=lambda each: -each.score)


class Adviser:
    """It forgets at once all that `seat` cannot see. Each choice comes back best first."""

    def __init__(self, deal: Deal, seat: int, work: Work, terrain: int | None = None) -> None:
        self.seat, self._work, self.undecided = seat, work, 0
        self.view = view = view_of(deal, seat)
        self._talk = talk_of(view, seat, terrain)
        self._shown = tuple([(s.trick - 1, s.seat, INDEX[s.card]) for s in view.communications])

    @cached_property
    def fitting(self) -> Knowledge:
        # The draft is followed by the predictions, and so the next card is played after them.
        fits = knowledge_of(self.view)
        return fits if open_duties(self.view) else fits.once_predicted()

    @cached_property
    def trial(self) -> Trial:
        return Trial(self.fitting, self.seat, self._work)

    def hand(self) -> CardSet:
        """What the seat holds face up. Raises `DealError` if any of that is not known."""
        if not self.fitting.knows_hand(self.seat):
            player, dummy = self.view.player(self.seat), self.seat == self.view.jarvis
            lacking = say("advice.needs-column" if dummy else "advice.needs-hand", player=player)
            raise DealError(lacking, ("hands", self.seat))
        return self.fitting.surely_held(self.seat)

    def communication(self, card: int) -> Communication | None:
        if card == NOTHING:
            return None
        mark = showable(cards_in(self.hand()))[DECK[card]] if self._talk.marked else None
        return Communication(
            self.seat, DECK[card], mark, len(self.view.played) // self.view.seats + 1
        )

    def picks(self, stated: Owners, passed: int) -> list[Weighed]:
        """Empty if the seat can take no duty. `stated` may have one role of two, as no deal has."""
        deal, seat, problem = self.view, self.seat, self.trial.problem
        owners, after = open_owners(deal, stated, passed), (seat + 1) % deal.seats
        now = self._now(picker=seat)
        now = now._replace(question=now.question._replace(owners=owners))
        unowned = [duty for duty, owner in enumerate(stated) if owner is None]
        if forced := [duty for duty in unowned if owners[duty] == 1 << seat]:
            habits = {forced[0]: 1.0}
        else:
            habits = leanings(problem, now) if any(m & m - 1 for m in owners) else {}
        habits = {
            duty: habits[duty] for duty in first_picks(deal, seat) if duty in habits
        } or habits
        steps = {}
        for duty in habits:
            left = (
                passing(owners, stated, 1 << seat)
                if duty == NOTHING
                else taking(owners, duty, seat)
            )
            steps[duty] = Sequel(owners=left, undecided=ANY_SEAT, picker=after)
        return self._settled([self._weigh(now, steps, habits, 1 / 2)])[0].ranked() if steps else []

    def predictions(self) -> list[Weighed]:
        """Empty unless the seat has yet to predict its tricks. The best is then taken as stated."""
        tasks = enumerate(self.view.tasks)
        own = [n for n, task in tasks if task.owner == self.seat and lacks_prediction(task)]
        if not own or self.view.played:
            return []
        weighings, numbers = [], range(self.view.tricks + 1)
        for tricks in numbers:
            self.trial.predicted = dict.fromkeys(own, tricks)
            steps = {tricks: Sequel(undecided=ANY_SEAT)}
            weighings.append(self._weigh(self._now(), steps, {tricks: 1}, 1 / (3 * len(numbers))))
        weighed = [each.ranked()[0] for each in self._settled(weighings, 1 / 2)]
        weighed.sort(key=lambda each: -each.score)
        self.trial.predicted = dict.fromkeys(own, weighed[0].move)
        return weighed

    def shows(self, *, odd: bool = True) -> list[Weighed]:
        """Empty if the seat may not show a card now. The best is then taken as shown.

        The `odd` alternatives come last in any case, so a bot need not weigh them.
        """
        deal, seat, talk = self.view, self.seat, self._talk
        trick, under_way = divmod(len(deal.played), deal.seats)
        spent = len(self._shown) >= talk.tokens or (
            talk.once and any(each.seat == seat for each in deal.communications)
        )
        if under_way or spent or not (talk.seats >> seat & talk.tricks >> trick & 1):
            return []
        now = self._now(undecided=1 << seat)
        habits = leanings(self.trial.problem, now)
        if NOTHING not in habits:  # it holds only rockets
            return []
        # The seats before this one have had their say.
        leader = self.fitting.seat
        turns = range((seat - leader) % deal.seats + 1, deal.seats)
        later = sum(1 << (leader + turn) % deal.seats for turn in turns)
        steps = {
            card: Sequel(shown=() if card == NOTHING else ((trick, seat, card),), undecided=later)
            for card, habit in habits.items()
            if odd or habit >= ODD_SHOW
        }
        now = now._replace(undecided=later | 1 << seat)
        weighed = self._weigh(now, steps, habits, 1 / 4, solved=False).ranked()
        weighed.sort(key=lambda each: habits[each.move] < ODD_SHOW)
        self._shown += steps[weighed[0].move].shown
        return weighed

    def cards(self) -> list[Weighed]:
        """On the seat's turn."""
        return self._settled([self.card_weighing(1 / 2)])[0].ranked()

    def card_weighing(self, part: float) -> Weighing:
        """A first look, for which the sample may take that `part` of the time that is left."""
        now = self._now()
        habits = leanings(self.trial.problem, now)
        after = ANY_SEAT if (len(self.view.played) + 1) % self.view.seats == 0 else 0
        steps = {c: Sequel((c,), undecided=after) for c in indices(self.fitting.surely_legal())}
        return self._weigh(now, steps, habits, part)

    def _now(self, undecided: int = 0, picker: int = 0) -> Moment:
        return Moment(self.trial.question, self._talk, self._shown, undecided, picker)

    def _weigh(
        self,
        now: Moment,
        steps: Mapping[int, Sequel],
        habits: Mapping[int, float],
        part: float,
        *,
        solved: bool = True,
    ) -> Weighing:
        outlooks, shares = self.trial.run(now, steps, part, solved=solved)
        voice = HABIT_IN_PLAY if any(step.played for step in steps.values()) else HABIT_BEFORE
        voice *= sqrt(min(1, ROUGH_SAMPLE / self.trial.size))
        return Weighing(outlooks, shares, {m: voice * log(habits.get(m, 0) + 1e-3) for m in steps})

    def _settled(self, weighings: Sequence[Weighing], part: float = 1) -> Sequence[Weighing]:
        shares, work = [each.shares for each in weighings], self._work
        settle(shares, Clock(part * work.clock.left), work.most_nodes)
        self.undecided += sum([each.undecided for each in shares])
        return weighings
