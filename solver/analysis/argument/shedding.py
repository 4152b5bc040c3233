"""Can a seat be rid of some cards before a trick? It takes rounds of their suits, or discards.

Before that trick, let a suit be led n times. The seat follows while it can, so it plays at least
min(n, its length) cards of the suit, and one card in all for each round. So the rounds that
outlast its holding are all the discards that it gets, and more rounds never do harm.
"""

from functools import lru_cache
from typing import NamedTuple

from crew.model.cards import CardSet
from crew.model.missions.objectives import Between, Tricks
from crew.solver.analysis.argument.clauses.supposed import (
    FewDiscards,
    FewRounds,
    FollowsAsLong,
    Keeps,
    Kept,
    KeptRounds,
    OnlyLeaders,
    WouldShed,
)
from crew.solver.analysis.argument.clauses.table import Said
from crew.solver.analysis.argument.facts import Lemma, Marked, Why, cost, distinct, while_held
from crew.solver.analysis.argument.view import SUITS, View, lowest, suit_of


class Run(NamedTuple):
    """The tricks that come before the one in question."""

    kept: Marked  # cards that are in none of them
    idle: dict[int, Why]  # the seats that lead none of them, nor that trick
    suit: CardSet  # led in that trick
    winning: CardSet  # the card that wins it, if another of its suit might do as well


class Stuck(NamedTuple):
    cards: CardSet  # that cannot all go in time; none if the seat always has to follow
    clauses: tuple[Said, ...] = ()
    why: Why = ()
    lemmas: tuple[Lemma, ...] = ()


class Rounds(NamedTuple):
    most: int
    keeper: CardSet = 0  # the kept card that sets the limit, if one does
    leaders: int = 0  # or else the seats whose cards do


def _leaders(view: View, run: Run) -> int:
    return view.everybody - sum([1 << seat for seat in run.idle])


@lru_cache(maxsize=512)
def longest(view: View, suit: CardSet, leaders: int) -> int:
    """Each round takes a card from every leader who shows one. JARVIS may turn up more."""
    seats = [seat for seat in view.seats if leaders >> seat & 1]
    shown = [(view.shown(s) & suit).bit_count() - view.follows(s, suit) for s in seats]
    return max(shown, default=0) + (view.held(leaders) & view.face_down & suit).bit_count()


def _by_length(view: View, seat: int, suit: CardSet, run: Run, *, void: bool) -> Rounds:
    leaders = _leaders(view, run)
    if suit != run.suit:
        return Rounds(longest(view, suit, leaders), 0, leaders)
    # Whoever leads that trick needs a card for it, and followed all the rounds before.
    others = leaders & ~(void << seat)
    leaders = leaders if view.held(others) & view.face_down & suit else others
    return Rounds(max(0, longest(view, suit, leaders) - 1), 0, leaders)


def _by_keeper(view: View, suit: CardSet, kept: Marked) -> Rounds | None:
    """A seat that keeps a card of the suit has to follow every round with another."""
    found = []
    for seat in view.seats:
        if keeps := view.shown(seat) & suit & kept.cards:
            free = (view.hands[seat] & suit & ~kept.cards).bit_count()
            found.append(Rounds(max(0, free - view.follows(seat, suit)), keeps))
    return min(found, default=None)


def _balance(view: View, seat: int, rid: CardSet, suit: CardSet, rounds: int, run: Run) -> int:
    """The discards that the rounds of `suit` give; below 0, those that its cards in `rid` take."""
    rounds += int(suit == view.led and not view.played[seat])
    need, length = (rid & suit).bit_count(), (view.shown(seat) & suit).bit_count()
    if view.shown(seat) & suit & run.kept.cards:
        return min(0, rounds - need)
    return rounds - max(need, min(rounds, length))


def _limit(view: View, seat: int, suit: CardSet, run: Run, *, void: bool) -> Rounds:
    loose = _by_length(view, seat, suit, run, void=void)
    kept = _by_keeper(view, suit, run.kept) if suit & run.kept.cards else None
    return kept if kept and kept.most < loose.most else loose


def is_stuck(view: View, seat: int, rid: CardSet, run: Run, *, void: bool) -> bool:
    """Whether `seat` cannot be rid of `rid` in time. If `void`, it does not follow then."""
    total, leaders = 0, _leaders(view, run)
    for suit in SUITS:
        facts = rid & suit, run.kept.cards & suit, leaders, suit == run.suit, void
        total += _surplus(view, seat, suit, facts)
    return total < 0


@lru_cache(maxsize=4096)
def _surplus(
    view: View, seat: int, suit: CardSet, facts: tuple[CardSet, CardSet, int, bool, bool]
) -> int:
    """The balance of one suit, from no more than it depends on, since it is asked so often."""
    rid, kept, leaders, led, void = facts
    idle: dict[int, Why] = {other: () for other in view.seats if not leaders >> other & 1}
    run = Run(Marked(kept), idle, suit * led, 0)
    return _balance(view, seat, rid, suit, _limit(view, seat, suit, run, void=void).most, run)


def stuck(view: View, seat: int, rid: CardSet, run: Run, *, void: bool) -> Stuck | None:
    """The same, with the fewest reasons that make it so."""
    if not is_stuck(view, seat, rid, run, void=void):
        return None
    loose = {suit: _by_length(view, seat, suit, run, void=void) for suit in SUITS}
    limit = {suit: _limit(view, seat, suit, run, void=void) for suit in SUITS}

    def short(limits: dict[CardSet, Rounds]) -> bool:
        return sum([_balance(view, seat, rid, s, r.most, run) for s, r in limits.items()]) < 0

    # Only the limits that the count needs are worth a word.
    for suit in SUITS:
        if short(limit | {suit: loose[suit]}):
            limit[suit] = loose[suit]
    for idle in sorted(run.idle, key=lambda idle: cost(run.idle[idle]), reverse=True):
        wider = run._replace(idle={other: why for other, why in run.idle.items() if other != idle})
        free = {
            suit: rounds if rounds.keeper else _by_length(view, seat, suit, wider, void=void)
            for suit, rounds in limit.items()
        }
        if short(free):
            run, limit = wider, free
    return _worded(view, seat, rid, run, limit, void=void)


def _worded(
    view: View, seat: int, rid: CardSet, run: Run, limit: dict[CardSet, Rounds], *, void: bool
) -> Stuck:
    who, hand, leaders = 1 << seat, view.shown(seat), _leaders(view, run)

    def discards(suit: CardSet, rounds: int) -> int:
        waiting = suit == view.led and not view.played[seat]
        return max(0, rounds + waiting - (hand & suit).bit_count())

    balance = {suit: _balance(view, seat, rid, suit, r.most, run) for suit, r in limit.items()}
    held = [suit for suit in SUITS if limit[suit].keeper]
    # Where others are longer, the seat gets discards unless somebody keeps a card of the suit.
    outlasted = sum(suit for suit in SUITS if discards(suit, longest(view, suit, leaders)))
    spare = {suit: count for suit in SUITS if (count := discards(suit, limit[suit].most))}
    own = hand & run.kept.cards & sum(spare)
    spare = {suit: count for suit, count in spare.items() if not suit & own}
    keepers = sum(view.hands[_holder(view, limit[suit].keeper)] & suit for suit in held)
    why = distinct(*run.idle.values(), run.kept.why(own | keepers))
    lemmas = tuple(_lemma(view, suit, rounds, run) for suit, rounds in limit.items())
    lead = [OnlyLeaders(leaders)] * bool(run.idle)
    keeps = [Keeps(who, _kept(own, run))] * bool(own)
    if void and not spare and not run.suit & outlasted:
        caps = [_rounds(view, suit, limit[suit], run) for suit in held if suit != run.suit]
        rest = [FollowsAsLong(who, outlasted, leaders)] * (leaders != who)
        return Stuck(0, (*lead, *caps, *keeps, *rest), why, lemmas)
    lacking = [suit for suit in SUITS if balance[suit] < 0]
    capped = dict.fromkeys([*lacking, *held, *[run.suit] * bool(run.suit & outlasted)])
    caps = [_rounds(view, suit, limit[suit], run) for suit in capped]
    known = sum(suit for suit in SUITS if suit in capped or suit & own)
    few = FewDiscards(who, sum(spare.values()), sum(spare), known, leaders)
    rid &= sum(lacking)
    return Stuck(rid, (WouldShed(who, rid), *lead, *caps, *keeps, few), why, lemmas)


def _holder(view: View, cards: CardSet) -> int:
    return view.holder[lowest(cards)]


def _kept(cards: CardSet, run: Run) -> Kept:
    return Kept(cards & ~run.winning, suit_of(run.winning) if cards & run.winning else 0)


def _rounds(view: View, suit: CardSet, rounds: Rounds, run: Run) -> Said:
    again = view.led == suit
    if not rounds.keeper:
        return FewRounds(suit, rounds.most, again, suit == run.suit, rounds.leaders)
    seat = _holder(view, rounds.keeper)
    kept = _kept(view.hands[seat] & suit & run.kept.cards, run)
    return KeptRounds(suit, rounds.most, again, 1 << seat, kept)


def _lemma(view: View, suit: CardSet, rounds: Rounds, run: Run) -> Lemma:
    """What a limit on the rounds says of any game, whatever the tasks."""
    led = Tricks(among=view.later, led=suit)
    if not rounds.keeper:
        leaders = _leaders(view, run)
        return Lemma(Between(led._replace(leaders=leaders), high=longest(view, suit, leaders)))
    # With one card kept, the seat's other kept cards count as rounds too.
    card, seat = lowest(rounds.keeper), _holder(view, rounds.keeper)
    others = (view.hands[seat] & suit & run.kept.cards).bit_count() - 1
    return Lemma(Between(while_held(led, card, after=True), high=rounds.most + others))
