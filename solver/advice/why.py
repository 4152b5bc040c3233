"""Why a choice is advised: what the player can see, and what the practice games showed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from crew.model.answers import Ruling
from crew.model.cards import BIT, SUIT, UNKNOWN, Card, card_set, cards_in
from crew.model.deal import Deal
from crew.model.demands import demanded
from crew.model.hidden.knowledge import knowledge_of
from crew.model.hidden.ruling import shared_ruling
from crew.model.language.message import Argument, Message, say, together
from crew.model.missions.objectives import SPECIAL
from crew.model.missions.task_cards import task_name
from crew.model.position import Position
from crew.model.setup import Communication, Task
from crew.solver.advice.adviser import SAFE, Adviser, Weighed
from crew.solver.advice.grounds import (
    HIGH,
    Covered,
    Forced,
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


def on_suit(table: Position, seat: int, card: Card) -> list[Needed]:
    """For a card to show or to pass: its task, or else those of its colour."""
    needs = [each for each in _needs(table, seat) if each.card[0] == card[0]]
    return [each for each in needs if each.card == card] or [*needs]


def on_passing(table: Position, seat: int, card: Card, taker: int) -> Iterator[Ground]:
    yield from (each for each in on_suit(table, seat, card) if each.owner in (seat, taker))
    yield from _last(table, seat, card)


def on_card(adviser: Adviser, table: Position, advised: Weighed[Card]) -> Iterator[Ground]:
    seat, deal, later, card = adviser.seat, adviser.view, still_to_play(table), advised.move
    needs = _needs(table, seat)
    in_trick = [each for each in needs if each.card in (card, *table.trick)]
    winner, best = winning(table, card)
    in_suit = [] if table.trick else [each for each in needs if each.card[0] == card[0]]
    # A lead may be meant to draw a task out, if its owner tends to win the trick.
    hoped = [each for each in in_suit if each.owner == _likely_winner(advised)]
    needs = in_trick or [each for each in hoped if each.card not in table.hand(seat)][:2]
    yield from needs
    covers = (Covered(s.seat, s.card, card) for s in deal.communications if s.card[0] == best[0])
    owners = {each.owner for each in needs}
    yield from (covered := [each for each in covers if each.seat in owners and each.holds(table)])
    if in_suit and not covered:
        yield from (replace(each, advised=True) for each in _forced(adviser, table, card))
    if table.trick:
        yield Leading(card, winner, best, not later)
    higher = deal.deck & SUIT[card[0]] & -2 * BIT[card]
    if later and best == card and higher and not higher & ~card_set(table.played) & ~adviser.hand():
        yield Top(seat, card)
    yield from _last(table, seat, card)


def against_cards(
    adviser: Adviser, table: Position, weighed: Sequence[Weighed[Card]]
) -> Iterator[Ground]:
    """The first two things that are plainly wrong with the cards that do worse."""
    best = weighed[0]
    worse = [each.move for each in weighed if each.outlook.chance < best.outlook.chance]
    if not any(_faults(adviser, table, [best.move])):
        yield from islice(_faults(adviser, table, worse), 2)


def _faults(adviser: Adviser, table: Position, cards: Sequence[Card]) -> Iterator[Ground]:
    """At most one for each card."""
    left = [*cards]
    while left:
        if fault := next(_faults_of(adviser, table, left[0], left[1:]), None):
            yield fault
        told = fault.cards if isinstance(fault, Spoilt) else left[:1]
        left = [card for card in left if card not in told]


def _faults_of(
    adviser: Adviser, table: Position, card: Card, others: Sequence[Card]
) -> Iterator[Ground]:
    owners = {t: seat for t in (*table.trick, card) if (seat := owner_of(table, t)) is not None}
    for task, owner in owners.items():
        own = owner == table.seat != table.deal.jarvis
        if (spoilt := Spoilt((card,), task, owner, "own" if own else "other")).holds(table):
            alike = (each for each in others if replace(spoilt, cards=(each,)).holds(table))
            yield replace(spoilt, cards=tuple(cards_in(card_set([card, *alike]))))
    if earlier := awaited(table, card):
        yield TooSoon(card, earlier, any(t.token for t in table.deal.tasks if t.card == card))
    for forced in _forced(adviser, table, card):
        # It keeps an owner from winning the trick, or makes another player beat this card.
        beats = winning(table, card, forced.shown)[1] == forced.shown
        if any(beats != (owner == forced.seat) for owner in owners.values()):
            yield forced


def _forced(adviser: Adviser, table: Position, card: Card) -> Iterator[Forced]:
    led = SUIT[[*table.trick, card][0][0]]
    for each in adviser.view.communications:
        only = adviser.fitting.maybe_held(each.seat) & led == BIT[each.card]
        if only and each.seat in still_to_play(table):
            yield Forced(card, each.seat, each.card, advised=False)


def at_once(deal: Deal, weighed: Sequence[Weighed[Card]]) -> Message | None:
    """What the referee would rule right after the advised card, or else after the worst ones."""

    def ruling(card: Card) -> Ruling:
        return shared_ruling(knowledge_of(replace(deal, played=(*deal.played, card))))

    if 0 < len(deal.played) % deal.seats < deal.seats - 1:
        return None
    if weighed[0].outlook.chance == 1 and ruling(weighed[0].move).status == "won":
        return say("advice.wins-mission", card=weighed[0].move)
    failed = {each.move: ruling(each.move).failed for each in weighed if not each.outlook.chance}
    if not (demand := next(filter(None, failed.values()), None)):
        return None
    cards = cards_in(card_set(card for card in failed if failed[card] == demand))
    lost = say("advice.fails-at-once", cards=cards, every=len(cards) == len(weighed))
    return together(demanded(deal, demand, deal.setup), lost)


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


def _likely_winner(card: Weighed[Card]) -> int | None:
    return next((n for n, part in enumerate(card.outlook.next_trick) if part >= 2 / 3), None)


def next_trick(deal: Deal, seat: int, best: Weighed[Card]) -> Message | None:
    winner, last = _likely_winner(best), (len(deal.played) + 1) % deal.seats == 0
    if winner is None or last or not best.outlook.chance:
        return None
    always = best.outlook.next_trick[winner] == 1
    if winner == seat != deal.jarvis:
        return say("advice.you-win", always=always)
    return say("advice.wins", player=deal.player(winner), always=always)


def at_risk(
    deal: Deal, weighed: Sequence[Weighed[T]], name: Callable[[T], Argument]
) -> Message | None:
    """What fails more often after a clearly worse choice: a task, or a mission's only rule."""
    best = weighed[0].outlook
    worse = [each for each in weighed if each.outlook.chance <= best.chance - _RISK]
    if worse and deal.mission and not (deal.tasks or deal.objectives):
        rule = demanded(deal, SPECIAL, deal.setup)
        return together(rule, say("advice.risk-rule", rival=name(worse[-1].move)))
    for move, outlook, _ in worse:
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
    best, rival = (name(each.move) for each in weighed[:2])
    if ours - theirs >= _GAP:
        return say("advice.ahead", best=best, ours=ours, rival=rival, theirs=theirs)
    if ours >= SAFE:
        return say("advice.safe", best=best, ours=ours)
    return say("advice.close", rival=rival)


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
