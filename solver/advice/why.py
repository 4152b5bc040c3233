"""Why a choice is advised: what the player can see, and what the practice games showed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from crew.model.cards import BIT, SUIT, UNKNOWN, Card, card_set
from crew.model.deal import Deal
from crew.model.language.message import Argument, Message, say
from crew.model.missions.task_cards import task_name
from crew.model.position import Position
from crew.model.setup import Communication, Task
from crew.solver.advice.adviser import Adviser, Weighed
from crew.solver.advice.grounds import (
    HIGH,
    Covered,
    Ground,
    Last,
    Leading,
    Needed,
    OutOf,
    Spoilt,
    Strength,
    SuitHeld,
    TooSoon,
    Top,
    awaited,
    face_up,
    owner_of,
    still_to_play,
    winning,
)

T = TypeVar("T")

_GAP = 0.03  # chances that are closer than this are much the same
_RISK = 0.08  # a task that fails so much more often is worth a word


def on_duty(table: Position, seat: int, task: Task | None) -> Iterator[Ground]:
    """What the hand has for a task, or for a role."""
    if not task or task.card in ("", UNKNOWN):
        yield Strength(seat, face_up(table, seat, HIGH))
        return
    cards = face_up(table, seat, SUIT[task.card[0]])
    yield SuitHeld(seat, task.card[0], cards)
    if not cards:
        yield SuitHeld(seat, "R", face_up(table, seat, SUIT["R"]))


def on_suit(table: Position, seat: int, card: Card) -> list[Ground]:
    """For a card to show or to pass: its task, or else those of its colour."""
    needs = [each for each in _needs(table, seat) if each.card[0] == card[0]]
    return [each for each in needs if each.card == card] or [*needs]


def on_passing(table: Position, seat: int, card: Card) -> Iterator[Ground]:
    yield from on_suit(table, seat, card)
    yield from _last(table, seat, card)


def on_card(adviser: Adviser, table: Position, card: Card) -> Iterator[Ground]:
    seat, deal, later = adviser.seat, adviser.view, still_to_play(table)
    needs = _needs(table, seat)
    in_trick = [each for each in needs if each.card in (card, *table.trick)]
    winner, best = winning(table, card)
    # A lead may be meant to draw a task out.
    hoped = [] if table.trick else [each for each in needs if each.card[0] == card[0]]
    needs = in_trick or [each for each in hoped if each.card not in table.hand(seat)][:2]
    yield from needs
    covers = (Covered(s.seat, s.card, card) for s in deal.communications if s.card[0] == best[0])
    owners = {each.owner for each in needs}
    yield from (each for each in covers if each.seat in owners and each.holds(table))
    if table.trick:
        yield Leading(card, winner, best, not later)
    unseen = deal.deck & ~card_set(table.played) & ~adviser.hand()
    if later and best == card and not unseen & SUIT[card[0]] & -BIT[card]:
        yield Top(seat, card)
    yield from _last(table, seat, card)


def against_cards(table: Position, weighed: Sequence[Weighed[Card]]) -> Iterator[Ground]:
    """What is plainly wrong with the best two of the cards that do worse."""
    best = weighed[0]
    worse = (each.move for each in weighed if each.outlook.chance < best.outlook.chance)
    if not any(_faults(table, best.move)):
        yield from islice((fault for card in worse for fault in islice(_faults(table, card), 1)), 2)


def _faults(table: Position, card: Card) -> Iterator[Ground]:
    for task in (*table.trick, card):
        if (owner := owner_of(table, task)) is not None:
            own = owner == table.seat != table.deal.jarvis
            if (spoilt := Spoilt(card, task, owner, "own" if own else "other")).holds(table):
                yield spoilt
    if earlier := awaited(table, card):
        yield TooSoon(card, earlier, any(t.token for t in table.deal.tasks if t.card == card))


def _last(table: Position, seat: int, card: Card) -> Iterator[Ground]:
    alone = face_up(table, seat, SUIT[card[0]]) == (card,)
    if alone and len(table.hand(seat)) > 1 and seat != table.deal.jarvis:
        yield Last(seat, card)


def _needs(table: Position, seat: int) -> list[Needed]:
    owners = ((task.card, owner_of(table, task.card)) for task in table.deal.tasks if task.card)
    return [Needed(seat, owner, card) for card, owner in owners if owner is not None]


def other_hands(adviser: Adviser) -> Iterator[Ground]:
    for seat in range(adviser.view.seats):
        if suits := adviser.fitting.out_of(seat):
            yield OutOf(seat, tuple(suits))


def next_trick(deal: Deal, seat: int, best: Weighed[Card]) -> Message | None:
    tricks = best.outlook.next_trick
    winner = max(range(deal.seats), key=tricks.__getitem__)
    if (part := tricks[winner]) < 2 / 3 or (len(deal.played) + 1) % deal.seats == 0:
        return None
    if winner == seat != deal.jarvis:
        return say("advice.you-win", always=part == 1)
    return say("advice.wins", player=deal.player(winner), always=part == 1)


def at_risk(
    deal: Deal, weighed: Sequence[Weighed[T]], name: Callable[[T], Argument]
) -> Message | None:
    """The task that fails most often after the best of the clearly worse choices, and not now."""
    best = weighed[0].outlook
    for move, outlook, _ in (w for w in weighed if w.outlook.chance <= best.chance - _RISK):
        gaps = [theirs - ours for ours, theirs in zip(best.failed, outlook.failed, strict=True)]
        if deal.tasks and not deal.face_down and max(gaps) >= _RISK:
            task = deal.tasks[gaps.index(max(gaps))]
            return say("advice.risk", rival=name(move), task=task_name(task))
    return None


def against_the_rest(weighed: Sequence[Weighed[T]], name: Callable[[T], Argument]) -> Message:
    """The advised alternative against the next."""
    if len(weighed) == 1:
        return say("advice.forced")
    ours, theirs = (float(each.outlook.chance) for each in weighed[:2])
    if not ours:
        if all(each.share == 0 for each in weighed):
            return say("advice.hopeless")
        return say("advice.no-win", best=bool(weighed[0].share))
    if ours - theirs < _GAP:
        return say("advice.close", rival=name(weighed[1].move))
    return say("advice.ahead", ours=ours, theirs=theirs, rival=name(weighed[1].move))


def deciding_sign(adviser: Adviser, weighed: Sequence[Weighed[Card]]) -> Message | None:
    """A partner's shown card without which another card would clearly be better."""
    deal, card = adviser.view, weighed[0].move

    def favourite(one: Adviser) -> Card:
        plays = one.plays()
        return max(plays, key=lambda each: sum(plays[each].leanings))

    for shown in deal.communications if len(weighed) > 1 else ():
        if shown.seat == adviser.seat or shown.card in deal.played:
            continue
        blind = _without(adviser, shown)
        # The habits are quick to ask, and mostly show that it makes no difference.
        if favourite(blind) in (card, favourite(adviser)) or not adviser.work.clock.left:
            continue
        other, *rest = blind.cards()
        if any(w.move == card and w.outlook.chance <= other.outlook.chance - _GAP for w in rest):
            player = deal.player(shown.seat)
            return say("advice.decided-by", player=player, shown=shown.card, other=other.move)
    return None


def _without(adviser: Adviser, shown: Communication) -> Adviser:
    others = tuple([each for each in adviser.view.communications if each != shown])
    view, work, now = replace(adviser.view, communications=others), adviser.work, adviser.now
    blind = Adviser(view, adviser.seat, work, thorough=False)
    # Its silence must not be read as a sign either.
    talk = now.talk._replace(seats=now.talk.seats & ~(1 << shown.seat))
    rest = tuple([each for each in now.shown if BIT[shown.card] != 1 << each[2]])
    blind.now = now._replace(talk=talk, shown=rest)
    return blind
