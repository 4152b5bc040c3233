"""The demands of a conflict in parts, of which a side of the pinch may need only some."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crew.model.missions.objectives import NO_LIMIT, Between, Captured, Objective, Ways
from crew.solver.analysis.argument.clauses.base import join_neighbours
from crew.solver.analysis.argument.clauses.claims import Claim, MustWin, MustWinTricks, Recall
from crew.solver.analysis.argument.clauses.pinch import MayNotPrevail, Quota
from crew.solver.analysis.argument.clauses.rules import OnlyTakers
from crew.solver.analysis.argument.clauses.table import Said
from crew.solver.analysis.argument.facts import Fact, Why
from crew.solver.analysis.argument.findings import limits
from crew.solver.analysis.argument.view import View, singles


class Part(NamedTuple):
    """A whole demand, or a `piece` of one with its own `words`."""

    demand: Fact
    piece: Between | None = None
    words: Claim | None = None

    @property
    def ways(self) -> Ways:
        return [(self.piece,)] if self.piece else self.demand.says


def parts_of(view: View, demand: Fact) -> list[Part]:
    pieces = [piece for each in demand.says[0] for piece in _pieces(view, each)]
    if len(demand.says) > 1 or len(pieces) < 2 or not all(pieces):
        return [Part(demand)]
    return [Part(demand, *piece) for piece in pieces if piece]


def _pieces(view: View, objective: Objective) -> Iterator[tuple[Between, Claim] | None]:
    """None for one that has no words."""
    if not isinstance(objective, Between):
        yield None
        return
    what, low, high, _ = objective
    moods = {"none": not high, "exactly": low == high, "most": not low, "least": high >= NO_LIMIT}
    mood = next((mood for mood, fits in moods.items() if fits), "")
    if isinstance(what, Captured):
        who, cards = 1 << what.seat, what.cards & view.deal.deck
        if low != cards.bit_count():
            yield objective, Quota(who, mood, low, high, kinds=cards)
        for card in singles(cards & view.unplayed) if low == cards.bit_count() else ():
            yield Between(Captured(what.seat, card), 1), MustWin(who, card)
    elif limits(what) == {"winning"} and not high:
        for card in singles(what.winning & view.unplayed):
            yield Between(what._replace(winning=card), high=0), MayNotPrevail(card)
    elif what.winners.bit_count() == 1 and limits(what) <= {"winners", "among"}:
        tricks = what.among & (1 << view.deal.tricks) - 1
        if tricks & view.ahead:
            every = low == tricks.bit_count()
            words = Quota(what.winners, mood, low, high, tricks)
            yield objective, MustWinTricks(what.winners, tricks) if every else words
    elif limits(what):  # or else it only keeps play going
        yield None


def facts_of(parts: Sequence[Part]) -> Why:
    return tuple(Fact(part.ways, (part.demand,)) if part.piece else part.demand for part in parts)


def words_of(parts: Sequence[Part]) -> list[Said]:
    whole = [clause for part in parts if not part.piece for clause in part.demand.reasons]
    whole = [clause for clause in whole if not isinstance(clause, OnlyTakers)]
    return [*whole, *map(Recall, join_neighbours(part.words for part in parts if part.words))]
