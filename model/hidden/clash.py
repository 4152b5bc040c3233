"""Finds the statements to blame when no deal fits them all."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from crew.model.deal import Deal
from crew.model.english import listing
from crew.model.errors import Foul, Place
from crew.model.hidden.counting import Placings, plain_clash
from crew.model.hidden.routes import Pairs, Routes
from crew.model.hidden.statements import DEALT, Statement


class Clash(NamedTuple):
    """The first statement that cannot be true, given those before it."""

    words: str
    foul: Foul
    place: Place
    after: int  # the number of cards played before it


def find_clash(
    deal: Deal, routes: Routes, allowed: Pairs, statements: Sequence[Statement]
) -> Clash:
    def plainly_fail(some: Sequence[Statement]) -> bool:
        return plain_clash(routes, allowed, [each.cases for each in some])

    def fail(some: Sequence[Statement]) -> bool:
        return not Placings(routes, allowed, [each.cases for each in some], any_one=True).count

    first = bisect_left(range(len(statements)), True, key=lambda n: fail(statements[: n + 1]))
    earlier, last = list(statements[:first]), statements[first]
    foul = last.foul
    if any(case.voids for case in last.cases):
        followed = last._replace(cases=[case._replace(voids=0) for case in last.cases])
        if fail([*earlier, followed]):
            last = followed
        else:
            foul = "must-follow"
    # A clash that needs no counting of cards is the easier to see.
    if plainly_fail([*earlier, last]):
        earlier = _needed(earlier, last, plainly_fail)
    earlier = _needed(earlier, last, fail)
    words = _words(deal, earlier, last, plainly_fail([*earlier, last]))
    return Clash(words, foul, last.place, last.after)


def _needed(
    some: list[Statement], last: Statement, fail: Callable[[Sequence[Statement]], bool]
) -> list[Statement]:
    """A minimal part of `some` that fails with `last`. Tries to drop many at a time."""
    size = len(some)
    while size:
        for start in reversed(range(0, len(some), size)):
            rest = some[:start] + some[start + size :]
            if fail([*rest, last]):
                some = rest
        size //= 2
    return some


def _words(deal: Deal, earlier: Sequence[Statement], last: Statement, plain: bool) -> str:
    name = deal.name(last.seat)
    if last.fault:
        return f"{name} {last.deed}, but {last.fault}"
    if not earlier:
        return f"{name} {last.deed}, which the cards in play do not allow"
    clauses = []
    for seat, group in groupby(earlier, key=lambda each: each.seat):
        deeds = [each.deed for each in group]
        dealt = [deed.removeprefix(DEALT) for deed in deeds if deed.startswith(DEALT)]
        deeds[: len(dealt)] = [DEALT + listing(dealt)] * bool(dealt)
        clauses.append(f"{deal.name(seat)} {listing(deeds)}")
    subject = "" if len(clauses) == 1 and earlier[0].seat == last.seat else f"{name} "
    clash = f"{'; '.join(clauses)}{';' if clauses[1:] else ','} but {subject}{last.deed}"
    return clash if plain else f"{clash}, and the sizes of the hands do not allow all that"
