"""Finds the statements to blame when no deal fits them all."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, groupby
from operator import attrgetter
from typing import NamedTuple

from crew.model.cards import ALL_CARDS, Card, CardSet, cards_in
from crew.model.deal import Deal
from crew.model.errors import Foul, Place
from crew.model.hidden.counting import Placings, plain_clash
from crew.model.hidden.routes import Pairs, Routes, RouteSet, Spot
from crew.model.hidden.statements import Statement
from crew.model.hidden.steps import narrowed, union
from crew.model.language.message import Message, cards_named, say, together, within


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
        statement = last.said if last.fault else last.void or last.said
        said = say("clash.impossible", statement=statement, why=last.fault or say("clash.alone"))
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
    """The plainest way in which the `allowed` routes overfill something."""

    def taking(some: RouteSet) -> CardSet:
        return routes.cards_of(allowed & ALL_CARDS * some)

    def confined(some: RouteSet) -> list[Card]:
        return cards_in(deal.deck & ~taking(routes.every ^ some))

    table, jarvis = range(deal.seats), deal.jarvis
    passes = routes.grouped(lambda route: route.dealt.seat if route.passed else None)
    draws = routes.grouped(lambda route: route.first.seat if route.drawn else None)
    for seat, player in enumerate(map(deal.player, table)):
        if len(cards := confined(passes[seat])) > 1:
            return say("clash.passed", player=player, cards=cards)
        if len(cards := confined(draws[seat])) > 1:
            return say("clash.drawn", player=player, cards=cards)
    found = []
    for stage in ["dealt"] + ["first"] * bool(deal.signal) + ["later"] * bool(deal.draws):
        hands = routes.grouped(attrgetter(f"{stage}.seat"))
        for seats in (some for size in table[1:] for some in combinations(table, size)):
            players, room = [*map(deal.player, seats)], sum(len(deal.hands[s]) for s in seats)
            own = union(hands[seat] for seat in seats)
            if len(cards := confined(own)) > room:
                found.append(
                    say("clash.too-many", players=players, cards=cards, room=room, stage=stage)
                )
            if stage == "dealt" and 0 < len(cards := cards_in(taking(own))) < room:
                found.append(say("clash.too-few", players=players, cards=cards, room=room))
    if jarvis is not None:
        room = len(deal.hands[jarvis]) - len(deal.covers)
        if len(cards := confined(routes.where(lambda route: route.first == Spot(jarvis)))) > room:
            found.append(say("clash.face-up", dummy=deal.player(jarvis), cards=cards, room=room))
    return min(found, key=lambda said: len([*within(said)]), default=say("clash.sizes"))
