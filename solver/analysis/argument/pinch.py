"""Finds a count of which some of the demands need more than the others leave.

Leave out any one part of a conflict, and the rest can be won. Such wins suggest a count that is
always higher without one part than without another. A search then proves both limits, or else
gives one more win to learn from.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from crew.model.cards import DECK, Card, CardSet
from crew.model.missions.objectives import Between, Goal, goal_sets
from crew.solver.analysis.argument.clauses.pinch import Bounds, Limit, Pinch, Searched, Side
from crew.solver.analysis.argument.clauses.table import Said
from crew.solver.analysis.argument.facts import Fact
from crew.solver.analysis.argument.measures import Measure, measures, readings
from crew.solver.analysis.argument.parts import Part, facts_of, parts_of, words_of
from crew.solver.analysis.argument.prover import asking, goal_of
from crew.solver.analysis.argument.view import Exhausted, View, singles
from crew.solver.clock import Clock
from crew.solver.engines.choice import Effort, Engines
from crew.solver.problem import Problem, stated_question

# In positions searched. Most wins are found at a glance, so what outlasts one is likely lost.
GLANCE = 15_000
PROOF = 1_000_000
WORK = 3_000_000
SEARCH_COST = 5_000  # of setting one up
MOST_KEYS = 8


class _Side(NamedTuple):
    """No game that meets the `parts` has the count as in `denial`."""

    parts: list[Part]
    denial: Between


class _Searches:
    def __init__(self, view: View, problem: Problem, clock: Clock) -> None:
        self._problem, self._question = problem, stated_question(view.deal)
        self._clock, self._engines, self._work = clock, Engines(problem, "auto"), WORK

    def line(
        self, parts: Iterable[Part], *more: Between, nodes: int = GLANCE
    ) -> list[Card] | bool | None:
        """False if no game meets them all, and None if so many `nodes` cannot tell."""
        if self._work < 0 or not self._clock.left:
            raise Exhausted
        problem = asking(self._problem, [*(part.ways for part in parts), *([(m,)] for m in more)])
        found = self._engines.attempt(problem, self._question, self._clock, Effort(0, nodes))
        self._work -= found.nodes + SEARCH_COST
        return [DECK[card] for card in found.outcome.cards] if found.outcome else found.outcome

    def conflict(self, parts: list[Part]) -> list[Part]:
        """Without the pieces that it seems not to need."""
        for part in [part for part in reversed(parts) if part.piece]:
            if self.line(rest := [each for each in parts if each != part]) in (False, None):
                parts = rest
        return parts

    def fewest(self, side: _Side) -> _Side:
        self._work = WORK  # what is proved is worth the little that this takes
        for part in reversed(side.parts):
            rest = [each for each in side.parts if each != part]
            side = side._replace(parts=rest) if self.line(rest, side.denial) is False else side
        return side


class _Wins:
    """By measure and by the part left out: the least and the most that it has come to."""

    def __init__(self, view: View, measured: Iterable[Measure]) -> None:
        self._view = view
        self.spans: dict[Measure, dict[Part, tuple[int, int]]] = {each: {} for each in measured}

    def learn(self, without: Part, line: Sequence[Card]) -> None:
        counts = readings(self._view, max(self._view.deal.played, line, key=len), [*self.spans])
        for seen, count in zip(self.spans.values(), counts, strict=True):
            low, high = seen.get(without, (count, count))
            seen[without] = min(low, count), max(high, count)

    def guesses(self) -> Iterator[tuple[Measure, dict[Part, Between]]]:
        """A measure that sets two sides apart, with what each has never done, until none does."""
        while spans := {measure: seen for measure, seen in self.spans.items() if _apart(seen)}:
            self.spans = spans
            measure, seen = next(iter(spans.items()))
            more, fewer = max(seen, key=lambda p: seen[p][0]), min(seen, key=lambda p: seen[p][1])
            what = measure.counted(self._view)
            denials = Between(what, high=seen[more][0] - 1), Between(what, seen[fewer][1] + 1)
            yield measure, dict(zip((more, fewer), denials, strict=True))


def pinch(view: View, problem: Problem, asked: Mapping[Goal, Fact], clock: Clock) -> Fact | None:
    """Raises `Exhausted`."""
    searches = _Searches(view, problem, clock)
    parts = [part for fact in asked.values() for part in parts_of(view, fact)]
    if not view.all_settled or len(parts) < 2:
        return None
    parts = searches.conflict(parts)
    rest = {part: [each for each in parts if each != part] for part in parts}
    keys = _keys(view, parts)
    by_tasks = all(goal.demand.kind in ("task", "token") for goal in asked)
    ends_early = keys and by_tasks and not view.deal.edition.task_cards
    wins = _Wins(view, measures(view, keys, to_the_end=not ends_early))
    for part in parts:
        if isinstance(line := searches.line(rest[part], nodes=PROOF), list):
            wins.learn(part, line)
    for measure, denials in wins.guesses():
        tries = ((part, nodes) for nodes in (GLANCE, PROOF) for part in denials)
        proved = set()
        for part, nodes in tries:
            line = part not in proved and searches.line(rest[part], denials[part], nodes=nodes)
            if isinstance(line, list):
                wins.learn(part, line)
                break
            if line is False:
                proved.add(part)
            elif nodes == PROOF:
                del wins.spans[measure]
                break
        else:
            sides = [searches.fewest(_Side(rest[part], denials[part])) for part in denials]
            if measure.repeats or not any(_restates(view, measure, side) for side in sides):
                return _pinched(view, measure, sides)
            del wins.spans[measure]
    return None


def _apart(seen: Mapping[Part, tuple[int, int]]) -> bool:
    return bool(seen) and max(low for low, _ in seen.values()) > min(h for _, h in seen.values())


def _keys(view: View, parts: Sequence[Part]) -> list[CardSet]:
    sets = (cards for part in parts for cards in goal_sets(goal_of(part.ways)))
    few = (cards & view.unplayed & ~view.table for cards in sets if cards.bit_count() <= 4)
    return list(dict.fromkeys(card for cards in few for card in singles(cards)))[:MOST_KEYS]


def _restates(view: View, measure: Measure, side: _Side) -> bool:
    """That a player must win a trick, since a demand says just that, explains nothing."""
    return measure.words.kind == "trick" and len(side.parts) == 1


def _pinched(view: View, measure: Measure, sides: Sequence[_Side]) -> Fact:
    common = [part for part in sides[0].parts if part in sides[1].parts]
    fields = {name: getattr(measure.words, name) for name in measure.words.FIELDS}
    again, named = bool(view.deal.played) and measure.repeats, list(common)
    opening: list[Said] = [Pinch(measure.words), *words_of(common)]
    limits = []
    for parts, (what, low, high, _) in sides:
        own = [part for part in parts if part not in common]
        says = Between(what, high=low - 1) if low else Between(what, high + 1)
        mood, count = ("most" if low > 1 else "none", low - 1) if low else ("least", high + 1)
        limit = Limit(Bounds(**fields, mood=mood, count=count), measure.before, bool(common), again)
        words = (*opening, Side(not limits), *words_of(own, named), limit)
        limits.append(Fact([(says,)], facts_of(parts), reasons=words, origin="searched"))
        opening, named = [], named + own
    return Fact([], tuple(limits), reasons=(Searched(),))
