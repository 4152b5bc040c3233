"""Finds a count of which some of the demands need more than the others leave.

Leave out any one part of a conflict, and the rest can be won. Such wins suggest a count that is
always higher without one part than without another. A search then proves both limits, or else
gives one more win to learn from.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from crew.model.cards import ALL_CARDS, DECK, Card, CardSet, cards_in, indices
from crew.model.missions.objectives import (
    NO_LIMIT,
    SPECIAL,
    Between,
    Captured,
    Goal,
    Objective,
    Tricks,
    Ways,
    goal_sets,
    plain_goal,
)
from crew.model.setup import HouseRule
from crew.solver.analysis.argument.clauses.claims import MustWin, So
from crew.solver.analysis.argument.clauses.pinch import Bounds, Limit, Part, Pinch, Searched, Side
from crew.solver.analysis.argument.clauses.table import Said
from crew.solver.analysis.argument.facts import Fact
from crew.solver.analysis.argument.findings import limits
from crew.solver.analysis.argument.measures import Measure, measures, readings
from crew.solver.analysis.argument.prover import bare_problem, goal_of
from crew.solver.analysis.argument.view import Exhausted, View, singles
from crew.solver.clock import Clock
from crew.solver.engines.choice import Effort, Engines
from crew.solver.problem import Problem, stated_question

SEARCH = Effort(turns=0, nodes=30_000)
SEARCHES = 400
NODES = 1_500_000  # for all of them
MOST_KEYS = 8


class _Part(NamedTuple):
    """A demand, or a piece of one that has words of its own."""

    demand: Fact
    piece: Between | None = None

    @property
    def ways(self) -> Ways:
        return [(self.piece,)] if self.piece else self.demand.says


class _Searches:
    def __init__(self, view: View, problem: Problem, clock: Clock) -> None:
        self._problem, self._question = bare_problem(problem, ()), stated_question(view.deal)
        self._clock, self._engines = clock, Engines(self._problem, "auto")
        self._searches = self._nodes = 0

    def line(self, parts: Iterable[_Part], *more: Objective) -> list[Card] | bool | None:
        """False if no game meets them all, and None if a short search cannot tell."""
        if self._searches > SEARCHES or self._nodes > NODES or not self._clock.left:
            raise Exhausted
        goals = (*(goal_of(part.ways) for part in parts), *(plain_goal(SPECIAL, m) for m in more))
        problem = self._problem._replace(goals=goals)
        outcome, _, nodes, _ = self._engines.attempt(problem, self._question, self._clock, SEARCH)
        self._searches, self._nodes = self._searches + 1, self._nodes + nodes
        return [DECK[card] for card in outcome.cards] if outcome else outcome

    def fewest(self, parts: Sequence[_Part], *more: Objective) -> list[_Part]:
        """Of `parts` that no game meets."""
        kept = list(parts)
        for part in reversed(parts):
            if self.line(rest := [each for each in kept if each != part], *more) is False:
                kept = rest
        return kept


def pinch(view: View, problem: Problem, asked: Mapping[Goal, Fact], clock: Clock) -> Fact | None:
    """Raises `Exhausted`."""
    searches = _Searches(view, problem, clock)
    parts = [part for fact in asked.values() for part in _parts(view, fact)]
    if not view.all_settled or len(parts) < 2 or searches.line(parts) is not False:
        return None
    parts = searches.fewest(parts)
    sides = [[each for each in parts if each != part] for part in parts]
    keys = _keys(view, parts)
    to_the_end = not keys or any(goal.demand.kind == "special" for goal in asked)
    open_ = measures(view, keys, to_the_end=to_the_end or bool(view.deal.edition.task_cards))
    # By measure and side: the least and the most that it has come to.
    spans: dict[Measure, dict[int, tuple[int, int]]] = {measure: {} for measure in open_}

    def learn(side: int, line: Sequence[Card]) -> None:
        line = max(view.deal.played, line, key=len)
        for (measure, seen), count in zip(
            spans.items(), readings(view, line, [*spans]), strict=True
        ):
            low, high = seen.get(side, (count, count))
            seen[side] = min(low, count), max(high, count)

    for number, side in enumerate(sides):
        if isinstance(line := searches.line(side), list):
            learn(number, line)
    while spans := {measure: seen for measure, seen in spans.items() if _apart(seen)}:
        measure, seen = next(iter(spans.items()))
        more, fewer = max(seen, key=lambda s: seen[s][0]), min(seen, key=lambda s: seen[s][1])
        what, least, most = measure.counted(view), seen[more][0], seen[fewer][1]
        denials = {more: Between(what, high=least - 1), fewer: Between(what, most + 1)}
        for number, denial in denials.items():
            line = searches.line(sides[number], denial)
            if isinstance(line, list):
                learn(number, line)
            elif line is None:
                del spans[measure]
            if line is not False:
                break
        else:
            needy, strict = (searches.fewest(sides[n], denial) for n, denial in denials.items())
            return _pinched(view, measure, (needy, least), (strict, most))
    return None


def _apart(seen: Mapping[int, tuple[int, int]]) -> bool:
    return bool(seen) and max(low for low, _ in seen.values()) > min(h for _, h in seen.values())


def _keys(view: View, parts: Sequence[_Part]) -> list[CardSet]:
    sets = (cards for part in parts for cards in goal_sets(goal_of(part.ways)))
    few = (cards & view.unplayed & ~view.table for cards in sets if cards.bit_count() <= 4)
    return list(dict.fromkeys(card for cards in few for card in singles(cards)))[:MOST_KEYS]


def _parts(view: View, demand: Fact) -> list[_Part]:
    pieces = [piece for each in demand.says[0] for piece in _pieces(view, each)]
    if len(demand.says) > 1 or len(pieces) < 2 or None in pieces:
        return [_Part(demand)]
    return [_Part(demand, piece) for piece in pieces]


def _pieces(view: View, objective: Objective) -> Iterator[Between | None]:
    """None for one that no house rule could say."""
    if not isinstance(objective, Between):
        yield None
        return
    what, low, high, _ = objective
    if isinstance(what, Captured):
        cards = singles(what.cards & view.deal.deck)
        if low == len(cards):
            yield from (Between(Captured(what.seat, card), 1) for card in cards)
        else:
            yield objective
    elif not limits(what) <= {"winners", "among", "winning"} or 1 < what.winners.bit_count() < 5:
        yield None
    elif not high and what.winning.bit_count() <= 4:
        yield from (Between(what._replace(winning=card), high=0) for card in singles(what.winning))
    elif limits(what):  # or else it only keeps play going
        yield objective


def _rule(view: View, piece: Between) -> HouseRule:
    what, low, high, _ = piece
    most = high if high < NO_LIMIT else None
    if isinstance(what, Captured):
        cards = tuple(cards_in(what.cards))
        return HouseRule("cards", seat=what.seat, cards=cards, at_least=low, at_most=most)
    every = (1 << view.deal.tricks) - 1
    return HouseRule(
        "tricks",
        seat=what.winners.bit_length() - 1 if "winners" in limits(what) else None,
        cards=tuple(cards_in(what.winning)) if what.winning != ALL_CARDS else (),
        tricks=tuple(n + 1 for n in indices(what.among & every)) if every & ~what.among else (),
        at_least=low,
        at_most=most,
    )


def _side(view: View, parts: Sequence[_Part]) -> tuple[tuple[Fact, ...], list[Said]]:
    """Their facts, and their words."""
    facts: list[Fact] = []
    words: list[Said] = []
    for demand, group in groupby(parts, lambda part: part.demand):
        pieces = [part.piece for part in group if part.piece]
        words += demand.reasons
        if len(pieces) in (0, len(_parts(view, demand))):
            facts.append(demand)
            continue
        facts.append(Fact([tuple(pieces)], (demand,)))
        won = [
            p.what
            for p in pieces
            if isinstance(p.what, Captured) and p.low == p.what.cards.bit_count()
        ]
        if len(won) == len(pieces) and not (cards := sum(w.cards for w in won)) & ~view.unplayed:
            words.append(So(MustWin(1 << won[0].seat, cards)))
        else:
            words += [Part(_rule(view, piece)) for piece in pieces]
    return tuple(facts), words


def _pinched(
    view: View, measure: Measure, needy: tuple[list[_Part], int], strict: tuple[list[_Part], int]
) -> Fact:
    what, sides = measure.counted(view), []
    fields = {name: getattr(measure.words, name) for name in measure.words.FIELDS}
    moods = ("least", *needy), ("most" if strict[1] else "none", *strict)
    # A limit that holds of every game comes last.
    for mood, parts, count in sorted(moods, key=lambda side: not side[1]):
        facts, words = _side(view, parts)
        says = Between(what, count) if mood == "least" else Between(what, high=count)
        again = bool(view.deal.played) and measure.repeats
        limit = Limit(Bounds(**fields, mood=mood, count=count), measure.before, not parts, again)
        opening: list[Said] = [Side(not sides)] * bool(needy[0] and strict[0])
        opening = opening if sides else [Pinch(measure.words), *opening]
        sides.append(Fact([(says,)], facts, reasons=(*opening, *words, limit), origin="searched"))
    return Fact([], tuple(sides), reasons=(Searched(),))
