"""Lays clauses out in steps of a few sentences, by their costs alone."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from crew.model.cards import Card, card_set, cards_in
from crew.model.language.message import Message, Verbatim, cards_named, say, together
from crew.model.language.render import Sentence
from crew.solver.analysis.argument.clauses.base import OWNER
from crew.solver.analysis.argument.clauses.claims import So, Suppose
from crew.solver.analysis.argument.clauses.supposed import Opening
from crew.solver.analysis.argument.clauses.table import Said
from crew.solver.analysis.argument.view import View, lowest

LABEL = 14  # the cost of "Still case 1:"
SHORT = 50  # a step that costs less is a fragment


class Line(NamedTuple):
    clause: Said
    case: tuple[int, ...] = ()  # its number within each split that it is in
    opens: bool = False  # it is the first of one conclusion's
    heads: bool = False  # it is the first of its case
    owners: int = 0  # it is told of the first of these seats, and goes alike for each

    @property
    def shown(self) -> Said:
        if not self.owners:
            return self.clause
        return self.clause.recast(lowest(self.owners), self.owners | OWNER)


class Told(NamedTuple):
    text: Sentence
    cards: tuple[Card, ...]  # those that it speaks of


def laid_out(lines: Sequence[Line], most: int, room: int) -> list[list[Line]]:
    """The least awkward way to make at most so many steps; none if they do not fit."""
    # By the lines taken and the steps that they make: how awkward that is, and where each starts.
    best: list[dict[int, tuple[int, tuple[int, ...]]]] = [{0: (0, ())}, *({} for _ in lines)]
    for start in range(len(lines)):
        size, awkward = 0, _breaking(lines, start)
        for end in range(start, len(lines)):
            line, first = lines[end], end == start
            turning = first or line.case != lines[end - 1].case
            size += line.clause.cost + 1 + LABEL * bool(turning and line.case)
            if not first and size > room + 1:
                break
            awkward += 0 if first else 6 if turning else 2 * line.opens * _ends(lines[end - 1])
            for count, (before, starts) in best[start].items():
                found = before + awkward + 5 * (size < SHORT), (*starts, start)
                if count < most:
                    best[end + 1][count + 1] = min(best[end + 1].get(count + 1, found), found)
    if not best[-1]:
        return []
    starts = min(best[-1].values())[1]
    return [list(lines[a:b]) for a, b in zip(starts, (*starts[1:], None), strict=True)]


def _ends(line: Line) -> bool:
    return not isinstance(line.clause, Opening)


def _breaking(lines: Sequence[Line], at: int) -> int:
    """How awkward it is to start a step there."""
    line = lines[at]
    if at and not _ends(lines[at - 1]):
        return 8 if isinstance(lines[at - 1].clause, Suppose) else 16
    if line.opens:
        return 1
    return 8 if isinstance(line.clause, So) else 3 if isinstance(line.clause, Opening) else 5


def told(view: View, lines: Sequence[Line]) -> Told:
    runs: list[Message] = []
    for case, group in groupby(lines, lambda line: line.case):
        run = list(group)
        said = together(*[line.shown.said(view.deal) for line in run])
        number = Verbatim(".".join(map(str, case)))
        if case:
            said = say("argument.in-case", number=number, sentences=said, new=run[0].heads)
        runs.append(said)
    message = together(*runs)
    cards = card_set(cards_named(message))
    for line in lines:
        cards |= line.clause.shows(view)
    return Told(Sentence(message), tuple(cards_in(cards & view.deal.deck)))
