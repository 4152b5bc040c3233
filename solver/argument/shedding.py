"""Can a seat be rid of some cards before a trick? It takes rounds of their suits, or discards.

Before that trick, let a suit be led n times. The seat follows while it can, so it plays at least
min(n, its length) cards of the suit, and one card in all for each round. So the rounds that
outlast its holding are all the discards that it gets, and more rounds never do harm.
"""

from functools import lru_cache
from typing import NamedTuple

from crew.model.cards import ROCKETS, CardSet
from crew.model.english import count_of, listing
from crew.model.missions.objectives import Between, Tricks
from crew.solver.argument.facts import Claim, Marked, Why, cost, distinct, while_held
from crew.solver.argument.view import SUITS, View, lowest, named, singles, suit_of

_TIMES = {1: "once", 2: "twice"}


class Run(NamedTuple):
    """The tricks that come before the one in question."""

    kept: Marked  # cards that are in none of them
    idle: dict[int, Why]  # the seats that lead none of them, nor that trick
    suit: CardSet  # led in that trick
    winning: CardSet  # the card that wins it, if another of its suit might do as well


class Stuck(NamedTuple):
    cards: CardSet  # that cannot all go in time; none if the seat always has to follow
    words: str
    why: Why
    claims: tuple[Claim, ...]


class Rounds(NamedTuple):
    most: int
    keeper: CardSet = 0  # the kept card that sets the limit, if one does


def _leaders(view: View, run: Run) -> int:
    return view.everybody - sum([1 << seat for seat in run.idle])


def _following(view: View, seat: int, suit: CardSet) -> int:
    """1 if `seat` has yet to follow to the trick on the table."""
    return int(suit == view.led and not view.played[seat] and bool(view.shown(seat) & suit))


@lru_cache(maxsize=512)
def _longest(view: View, suit: CardSet, leaders: int) -> int:
    """Each round takes a card from every leader who shows one. JARVIS may turn up more."""
    seats = [seat for seat in view.seats if leaders >> seat & 1]
    shown = [(view.shown(s) & suit).bit_count() - _following(view, s, suit) for s in seats]
    return max(shown, default=0) + (view.held(leaders) & view.face_down & suit).bit_count()


def _by_length(view: View, seat: int, suit: CardSet, run: Run, *, void: bool) -> Rounds:
    leaders = _leaders(view, run)
    if suit != run.suit:
        return Rounds(_longest(view, suit, leaders))
    # Whoever leads that trick needs a card for it, and followed all the rounds before.
    others = leaders & ~(void << seat)
    hidden = view.held(others) & view.face_down & suit
    return Rounds(max(0, _longest(view, suit, leaders if hidden else others) - 1))


def _by_keeper(view: View, suit: CardSet, kept: Marked) -> Rounds | None:
    """A seat that keeps a card of the suit has to follow every round with another."""
    found = []
    for seat in view.seats:
        if keeps := view.shown(seat) & suit & kept.cards:
            free = (view.hands[seat] & suit & ~kept.cards).bit_count()
            found.append(Rounds(max(0, free - _following(view, seat, suit)), keeps))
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
    costly = [idle for idle, why in run.idle.items() if why]
    for idle in sorted(costly, key=lambda idle: cost(run.idle[idle]), reverse=True):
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
    name, hand, leaders = view.name(seat), view.shown(seat), _leaders(view, run)
    balance = {suit: _balance(view, seat, rid, suit, r.most, run) for suit, r in limit.items()}
    held = [suit for suit in SUITS if limit[suit].keeper]
    # Where others are longer, the seat gets discards unless somebody keeps a card of the suit.
    outlasted = [
        suit
        for suit in SUITS
        if _longest(view, suit, leaders) + (suit == view.led and not view.played[seat])
        > (hand & suit).bit_count()
    ]
    free = run._replace(kept=Marked())
    gains = [s for s in SUITS if _balance(view, seat, rid, s, limit[s].most, free) > balance[s]]
    own = hand & run.kept.cards & sum(gains)
    keepers = sum(view.hands[_holder(view, limit[suit].keeper)] & suit for suit in held)
    why = distinct(*run.idle.values(), run.kept.why(own | keepers))
    claims = tuple(_claim(view, suit, rounds, run) for suit, rounds in limit.items())
    aside = [_rounds_words(view, suit, limit[suit], run) for suit in held if balance[suit] >= 0]
    aside += [_keeps_words(view, own, run)] if own else []
    outlasted = [
        suit
        for suit in outlasted
        if suit in held or suit & own or balance[suit] > 0 or suit == run.suit
    ]
    spare = [suit for suit in SUITS if balance[suit] > 0]
    who = [f"only {view.names(leaders)} can lead"] * bool(run.idle)
    if len(run.idle) < leaders.bit_count() and run.idle:
        who = [f"{view.names(view.everybody - leaders)} cannot get the lead"]
    if void and not spare and run.suit not in outlasted:
        than = name if view.hands[seat] == hand else f"{name}'s face-up cards"
        but = f" but {listing(map(view.plural, outlasted))}" * bool(outlasted)
        where = f"any suit{but}{' after this trick' * bool(view.table)}"
        nobody = "no leader is" if run.idle else "nobody is"
        rest = [] if leaders == 1 << seat else [f"{nobody} longer than {than} in {where}"]
        return Stuck(0, "; ".join([*who, *aside, *rest]), why, claims)
    lacking = [suit for suit in SUITS if balance[suit] < 0]
    clauses = who + [_rounds_words(view, suit, limit[suit], run) for suit in lacking] + aside
    if spare:
        where = listing([view.plural(suit) for suit in spare])
        count = count_of(sum(balance[suit] for suit in spare), "discard")
        clauses.append(f"{name} gets only {count}, on {where}")
    else:
        clauses.append(f"{name} has to follow any other suit")
    return Stuck(rid & sum(lacking), "; ".join(clauses), why, claims)


def _holder(view: View, cards: CardSet) -> int:
    return view.holder[lowest(cards)]


def _keeps_words(view: View, kept: CardSet, run: Run) -> str:
    cards = [named(card) for card in singles(kept & ~run.winning)]
    if kept & run.winning:
        suit = view.colour(suit_of(run.winning))
        cards.append(f"a {suit}{' card' * (not run.winning & ROCKETS)} to win with")
    return f"{view.name(_holder(view, kept))} keeps {listing(cards)}"


def _rounds_words(view: View, suit: CardSet, rounds: Rounds, run: Run) -> str:
    again = view.led == suit
    led = f"cannot be led{' again' * again}"
    if rounds.most:
        led = f"can be led only {_TIMES.get(rounds.most, f'{rounds.most} times')}{' more' * again}"
    if not rounds.keeper:
        last = " if one is to be left to lead" * (suit == run.suit)
        return f"{view.plural(suit)} {led} before then{last}"
    kept = view.hands[_holder(view, rounds.keeper)] & suit & run.kept.cards
    return f"{view.plural(suit)} {led} while {_keeps_words(view, kept, run)}"


def _claim(view: View, suit: CardSet, rounds: Rounds, run: Run) -> Claim:
    """What a limit on the rounds says of any game, whatever the tasks."""
    led = Tricks(among=view.later, led=suit)
    if not rounds.keeper:
        leaders = _leaders(view, run)
        return Claim(Between(led._replace(leaders=leaders), high=_longest(view, suit, leaders)))
    # With one card kept, the seat's other kept cards count as rounds too.
    card, seat = lowest(rounds.keeper), _holder(view, rounds.keeper)
    others = (view.hands[seat] & suit & run.kept.cards).bit_count() - 1
    return Claim(Between(while_held(led, card, after=True), high=rounds.most + others))
