"""Finds the statements to blame when no deal fits them all."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from crew.model.cards import ALL_CARDS, cards_in
from crew.model.deal import Deal
from crew.model.errors import Foul, Place
from crew.model.hidden.counting import Placings, plain_clash
from crew.model.hidden.routes import Pairs, Routes
from crew.model.hidden.statements import Statement
from crew.model.hidden.steps import narrowed, union
from crew.model.language.message import Message, cards_named, say, together


class Clash(NamedTuple):
    """The first statement that cannot be true, given those before it."""

    said: Message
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
        if fail([*earlier, _followed(last)]):
            last = _followed(last)
        else:
            foul = "must-follow"
    # A clash that needs no counting of cards is the easier to see.
    if plainly_fail([*earlier, last]):
        earlier = _needed(earlier, last, plainly_fail)
    earlier = _needed(earlier, last, fail)
    if last.fault or not earlier:
        why = last.fault or say("clash.alone")
        said = say("clash.impossible", statement=last.void or last.said, why=why)
        return Clash(said, foul, last.place, last.after)
    some = [*earlier, last]
    plain = plainly_fail(some)
    for at, each in enumerate(earlier):
        rest = [*some[:at], _followed(each), *some[at + 1 :]]
        some = rest if each.void and (plainly_fail if plain else fail)(rest) else some
    sentences = [*_sentences(some)]
    lead = say("clash.lead", count=len(sentences))
    sizes = None if plain else _sizes(deal, routes, narrowed(allowed, [s.cases for s in some]))
    return Clash(together(lead, *sentences, sizes), foul, last.place, last.after)


def _followed(statement: Statement) -> Statement:
    """Without what a failure to follow suit tells."""
    return statement._replace(cases=[c._replace(voids=0) for c in statement.cases], void=None)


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


def _sentences(some: Sequence[Statement]) -> Iterator[Message]:
    """The cards that one player was dealt share a sentence."""
    said = (each.void or each.said for each in some)
    for player, group in groupby(said, lambda m: m.key == "known.dealt" and m.argument("player")):
        if player:
            cards = [cards_named(each)[0] for each in group]
            yield say("known.dealt", player=player, cards=cards)
        else:
            yield from group


def _sizes(deal: Deal, routes: Routes, allowed: Pairs) -> Message:
    """The plainest way in which the cards that are `allowed` do not fit into the hands."""
    dealt, table = routes.grouped(lambda route: route.dealt.seat), range(deal.seats)
    able = [routes.cards_of(allowed & ALL_CARDS * dealt[seat]) for seat in table]
    found = []
    for seats in (some for size in table[1:] for some in combinations(table, size)):
        players, room = [*map(deal.player, seats)], sum(len(deal.hands[seat]) for seat in seats)
        sure = cards_in(deal.deck & ~union(able[seat] for seat in table if seat not in seats))
        maybe = cards_in(union(able[seat] for seat in seats))
        if len(sure) > room:
            said = say("clash.too-many", players=players, cards=sure, room=room)
            found.append((len(seats), len(sure), said))
        if 0 < len(maybe) < room:
            said = say("clash.too-few", players=players, cards=maybe, room=room)
            found.append((len(seats), len(maybe), said))
    return min(found, key=lambda each: each[:2])[2] if found else say("clash.sizes")
