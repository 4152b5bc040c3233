"""Finds a count of which some of the demands need more than the others leave.

Leave out any one part of a conflict, and the rest can be won. Such wins suggest a count that is
always higher without one part than without another. A search then proves both limits, or else
gives one more win to learn from.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import compress
from operator import gt

from crew.model.cards import Card, CardSet
from crew.model.missions.objectives import Between, Captured, Goal, Objective, goal_sets
from crew.solver.analysis.argument.clauses.pinch import (
    Bounds,
    Contested,
    Limit,
    Pinch,
    Searched,
    Side,
)
from crew.solver.analysis.argument.clauses.table import Said
from crew.solver.analysis.argument.facts import Fact
from crew.solver.analysis.argument.findings import is_plain
from crew.solver.analysis.argument.measures import Measure, further_measures, measures, readings
from crew.solver.analysis.argument.parts import Part, facts_of, parts_of, words_of
from crew.solver.analysis.argument.prover import goal_of
from crew.solver.analysis.argument.searches import PROOF, Limited, Searches
from crew.solver.analysis.argument.view import View, singles
from crew.solver.clock import Clock
from crew.solver.problem import Problem

MOST_KEYS = 8


class _Wins:
    """What each measure has come to, in the wins without each part."""

    def __init__(self, view: View, measured: Sequence[Measure]) -> None:
        self._view, self._open = view, list(measured)
        self._lows: dict[Part, list[int]] = {}
        self._highs: dict[Part, list[int]] = {}

    def learn(self, without: Part, line: Sequence[Card]) -> None:
        counts = readings(self._view, max(self._view.deal.played, line, key=len), self._open)
        self._lows[without] = list(map(min, self._lows.get(without, counts), counts))
        self._highs[without] = list(map(max, self._highs.get(without, counts), counts))

    def guesses(self) -> Iterator[tuple[Measure, dict[Part, Between]]]:
        """A measure that sets two sides apart, with what each has never done, until none does."""
        while len(self._lows) > 1:
            lows, highs = map(max, *self._lows.values()), map(min, *self._highs.values())
            if not self._keep(list(map(gt, lows, highs))):
                return
            more = max(self._lows, key=lambda part: self._lows[part][0])
            fewer = min(self._highs, key=lambda part: self._highs[part][0])
            what = self._open[0].counted(self._view)
            too_few = Between(what, high=self._lows[more][0] - 1)
            yield self._open[0], {more: too_few, fewer: Between(what, self._highs[fewer][0] + 1)}

    def give_up(self) -> None:
        """On the last guess."""
        self._keep([False, *[True] * len(self._open)])

    def _keep(self, kept: list[bool]) -> bool:
        self._open = list(compress(self._open, kept))
        for counts in (*self._lows.values(), *self._highs.values()):
            counts[:] = compress(counts, kept)
        return bool(self._open)


def pinch(view: View, problem: Problem, asked: Mapping[Goal, Fact], clock: Clock) -> Fact | None:
    """Raises `Exhausted`."""
    searches = Searches(view, problem, clock)
    parts = [part for fact in asked.values() for part in parts_of(view, fact)]
    if not view.all_settled or len(parts) < 2:
        return None
    parts = searches.conflict(parts)
    rest = {part: [each for each in parts if each != part] for part in parts}
    firsts = ((part, searches.line(rest[part], nodes=PROOF)) for part in parts)
    lines = [(part, line) for part, line in firsts if isinstance(line, list)]
    keys = _keys(view, parts)
    fixed = [each for part in parts if len(part.ways) == 1 for each in part.ways[0]]
    by_tasks = all(goal.demand.kind in ("task", "token") for goal in asked)
    ends_early = keys and by_tasks and not view.deal.edition.task_cards
    for measured in (partial(measures, to_the_end=not ends_early), further_measures):
        wins = _Wins(view, [m for m in measured(view, keys) if not _restates(m.words, fixed)])
        for each in lines:
            wins.learn(*each)
        for measure, denials in wins.guesses():
            sides = [Limited(rest[part], denial) for part, denial in denials.items()]
            number, line = searches.refutation(sides)
            if isinstance(line, list):
                lines.append((list(denials)[number], line))
                wins.learn(*lines[-1])
                continue
            if line is False:
                return _pinched(view, measure, [searches.fewest(side) for side in sides])
            wins.give_up()
    return None


def _restates(words: Contested, objectives: Iterable[Objective]) -> bool:
    """Who wins a trick or a card explains nothing where a demand says just that."""
    if words.kind not in ("trick", "takes"):
        return False
    for what, low, high, _ in (each for each in objectives if isinstance(each, Between)):
        named = what.cards if isinstance(what, Captured) else what.among * is_plain(what)
        asked = words.cards if isinstance(what, Captured) else words.tricks
        if named & asked and (low == named.bit_count() or not high):
            return True
    return False


def _keys(view: View, parts: Sequence[Part]) -> list[CardSet]:
    sets = (cards for part in parts for cards in goal_sets(goal_of(part.ways)))
    few = (cards & view.unplayed & ~view.table for cards in sets if cards.bit_count() <= 4)
    return list(dict.fromkeys(card for cards in few for card in singles(cards)))[:MOST_KEYS]


def _pinched(view: View, measure: Measure, sides: Sequence[Limited]) -> Fact:
    common = [part for part in sides[0].parts if part in sides[1].parts]
    fields = {name: getattr(measure.words, name) for name in measure.words.FIELDS}
    again = bool(view.deal.played) and measure.repeats
    split = dict.fromkeys(part.demand for side in sides for part in side.parts if part.piece)
    opening: list[Said] = [clause for demand in split for clause in demand.reasons]
    opening += [Pinch(measure.words), *[Side("both")] * bool(common), *words_of(common)]
    limits: list[Fact] = []
    for parts, (what, low, high, _) in sides:
        own = [part for part in parts if part not in common]
        says = Between(what, high=low - 1) if low else Between(what, high + 1)
        mood, count = ("most" if low > 1 else "none", low - 1) if low else ("least", high + 1)
        limit = Limit(Bounds(**fields, mood=mood, count=count), measure.before, bool(common), again)
        words = (*opening, Side("other" if limits else "one", bool(common)), *words_of(own), limit)
        limits.append(Fact([(says,)], facts_of(parts), reasons=words, origin="searched"))
        opening = []
    return Fact([], tuple(limits), reasons=(Searched(),))
