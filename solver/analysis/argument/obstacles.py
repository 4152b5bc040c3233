"""Goes round the table for one way of a trick: can each seat play to it, and can one lead it?"""

from collections.abc import Iterator

from crew.model.cards import CardSet
from crew.model.missions.objectives import ANY_SEAT
from crew.solver.analysis.argument.clauses.supposed import (
    CouldOnlyLead,
    LacksLead,
    LeadsThen,
    NoTime,
    NoTimeForSuit,
    StillHolds,
    WouldBeat,
    WouldFollow,
    WouldPlayBoth,
)
from crew.solver.analysis.argument.clauses.table import (
    AllHigher,
    FollowsNow,
    Gap,
    HasLead,
    HoldsNone,
    NoLoser,
    Outranks,
    PlayedAlready,
    Said,
)
from crew.solver.analysis.argument.facts import Reason, Why, cost, distinct
from crew.solver.analysis.argument.phrases import recall
from crew.solver.analysis.argument.shedding import Run, Stuck, is_stuck, stuck
from crew.solver.analysis.argument.view import beating, highest, lowest, singles
from crew.solver.analysis.argument.ways import UNWORDED, Manner, Occasion, Scrutiny, cheapest


def is_open(moment: Occasion, way: Manner) -> bool:
    return next(obstacles(moment, way, worded=False), None) is None


def obstacles(moment: Occasion, way: Manner, *, worded: bool = True) -> Iterator[Reason]:
    """Each is enough to rule the way out. Finding the clauses takes far longer than the facts."""
    trial = Scrutiny(moment, way, worded=worded)
    view = trial.view
    yield from trial.apply_bans()
    trial.apply_numbers()
    if reason := trial.clash():
        yield reason
        return
    for seat in view.seats:
        if reason := _turn(trial, seat):
            yield reason
    if not moment.on_table and view.all_settled and (reason := _lead(trial)):
        yield reason


def _usable(trial: Scrutiny, seat: int) -> CardSet:
    hand = trial.view.hands[seat]
    return (hand & trial.inside or hand & ~trial.barred.cards) & ~trial.higher


def _turn(trial: Scrutiny, seat: int) -> Reason | None:
    """Why `seat` cannot play to the trick, if it cannot."""
    view, way, upto = trial.view, trial.way, trial.timing.upto
    who, hand = 1 << seat, view.hands[seat] & view.settled
    if view.played[seat] and trial.moment.on_table:
        late = lowest(hand & upto.cards)
        return Reason((PlayedAlready(who, late),), upto.why(late)) if late else None
    own = hand & trial.inside
    if own.bit_count() > 1:
        pair = lowest(own) | lowest(own - lowest(own))
        return Reason((WouldPlayBoth(who, pair),), trial.why_inside(pair))
    if own & trial.higher:
        return Reason((WouldBeat(own, way.winning),), trial.why_inside(own))
    if not view.all_settled:
        return None
    usable = _usable(trial, seat)
    if not usable and not view.shown(seat) & way.suit & trial.timing.since.cards:
        return _no_card(trial, seat)
    # A card that is due by this trick and cannot be in it must go earlier.
    rid = hand & upto.cards & ~usable
    gone = 0 if trial.tricks == view.now else rid | view.table
    if not usable & way.suit and view.shown(seat, gone) & way.suit:
        return _not_void(trial, seat, own, rid)
    found = _shed(trial, seat, rid, void=False)
    if found is None or not trial.worded:
        return found and UNWORDED
    return Reason(found.clauses, found.why + _why_rid(trial, rid, own), found.lemmas)


def _why_rid(trial: Scrutiny, rid: CardSet, own: CardSet) -> Why:
    before = trial.timing.before
    rest = rid & ~before.cards
    why = before.why(rid) + trial.timing.upto.why(rest)
    if rest:
        why += trial.why_inside(own) if own else trial.barred.why(rest & ~trial.higher)
    return why


def _no_card(trial: Scrutiny, seat: int) -> Reason:
    if not trial.worded:
        return UNWORDED
    lower = trial.view.hands[seat] & ~trial.higher
    clause = NoLoser(1 << seat, trial.way.winning, trial.excuses(lower))
    return Reason((clause,), trial.barred.why(lower))


def _not_void(trial: Scrutiny, seat: int, own: CardSet, rid: CardSet) -> Reason | None:
    """`seat` cannot follow, so it must be out of the suit."""
    view, suit, since = trial.view, trial.way.suit, trial.timing.since
    suited = view.shown(seat) & suit
    if trial.tricks != view.now:
        gone = rid | view.table
        suited = view.shown(seat, gone | view.shown(seat, gone) & suit) & suit
    if suited & since.cards:
        return _must_follow(trial, seat, suited, rid, None)
    if not (own or view.hands[seat] & ~suit & ~trial.higher & ~trial.barred.cards):
        return _no_card(trial, seat)
    # What the suit alone takes is the plainer reason.
    if trial.worded and (found := _shed(trial, seat, suited, void=True)):
        return _must_follow(trial, seat, suited, rid, found)
    if found := _shed(trial, seat, suited | rid, void=True):
        also = _why_rid(trial, rid, own) if trial.worded else ()
        return _must_follow(trial, seat, suited, rid, found._replace(why=found.why + also))
    return None


def _must_follow(
    trial: Scrutiny, seat: int, suited: CardSet, rid: CardSet, found: Stuck | None
) -> Reason:
    """`seat` is stuck with the cards `suited`, or else keeps one of them."""
    if not trial.worded:
        return UNWORDED
    view, suit, since = trial.view, trial.way.suit, trial.timing.since
    who, hand = 1 << seat, view.hands[seat]
    own, kept = hand & trial.inside, suited & since.cards
    lower = 0 if own else hand & suit & ~trial.higher
    if kept:
        kept = kept & trial.moment.supposed or cheapest(since, kept)
    why = (
        trial.why_inside(own) + trial.barred.why(lower) + (found.why if found else since.why(kept))
    )
    if suited & ~view.shown(seat, view.table | suited):
        why += _why_rid(trial, rid, own)
    evident = not found and (trial.tricks == view.now or kept & trial.moment.supposed)
    rest: tuple[Said, ...]
    if found:
        rest = found.clauses if found.cards else (*found.clauses, WouldFollow(who, suit))
        if isinstance(time := rest[0], NoTime) and found.cards == suited:
            rest = (NoTimeForSuit(who, suit, time.turns),)
    elif trial.moment.on_table:
        rest = (FollowsNow(who, suit),)
    elif evident and not own:
        rest = ()
    else:
        rest = (
            WouldFollow(who, suit) if trial.tricks == view.now else StillHolds(who, kept, suit),
        )
    lemmas = found.lemmas if found else ()
    if own:
        return Reason(rest, why, lemmas)
    gap = _gap(trial, who)
    clause = HoldsNone(who, (gap,)) if gap.cards else AllHigher(who, suit, gap.below)
    return Reason((clause, *rest), why, lemmas, "holding" if evident else "other", (who, rest))


def _gap(trial: Scrutiny, seats: int) -> Gap:
    """The cards of the suit that would lose to the winning one. Those of `seats` are barred."""
    way, cards = trial.way, trial.view.hand(seats) & trial.way.suit
    below = way.winning if cards & trial.higher else 0
    return Gap(way.suit, below, but=trial.excuses(cards & ~trial.higher))


def _shed(trial: Scrutiny, seat: int, rid: CardSet, *, void: bool) -> Stuck | None:
    view, moment, way = trial.view, trial.moment, trial.way
    if not rid:
        return None
    room = view.before(trial.tricks).bit_count() - bool(view.played[seat] and not moment.on_table)
    if rid.bit_count() > room:
        late = rid.bit_count() <= view.before(moment.tricks).bit_count()
        return Stuck(rid, (NoTime(1 << seat, rid, room),), trial.why_tricks * late)
    # Another card of the suit would do as well, unless the trick is about this one.
    any_card = way.winning & ~moment.timing.since.cards
    run = Run(trial.timing.since, moment.idle, way.suit, any_card)
    if not trial.worded:
        return Stuck(rid) if is_stuck(view, seat, rid, run, void=void) else None
    return stuck(view, seat, rid, run, void=void)


def _lacks_lead(trial: Scrutiny, seat: int) -> Why | None:
    view, moment, known = trial.view, trial.moment, trial.known
    if not moment.test.leaders >> seat & 1:
        return ()
    reasons = [moment.idle[seat]] if seat in moment.idle else []
    opening = view.now * (seat == view.leader)
    for lost, why in dict.fromkeys([(0, ()), moment.lapsed.get(seat, (0, ()))]):
        leads = opening | (known.may_win(seat) & ~lost) << 1
        if not leads & trial.tricks:
            if not trial.worded:
                return ()
            tricks, narrowed = (
                (trial.tricks, trial.why_tricks) if leads & moment.tricks else (moment.tricks, ())
            )
            reasons.append(why + known.why_loses(seat, tricks >> 1 & ~lost) + narrowed)
    return min(reasons, key=cost, default=None)


def _lead(trial: Scrutiny) -> Reason | None:
    """Somebody has to lead the suit, and to have won the trick before."""
    view, suit, lacking, notes, forbidden = trial.view, trial.way.suit, {}, [], 0
    for seat in view.seats:
        cards = _usable(trial, seat) & suit & trial.moment.test.led
        if not (cards or trial.worded):
            continue
        if (why := _lacks_lead(trial, seat)) is not None:
            lacking[seat] = why
            continue
        for test, fact in trial.bad_leads:
            if test.leaders >> seat & 1 and cards & test.led:
                cards, forbidden = cards & ~test.led, forbidden | 1 << seat
                notes.append((test, fact))
        if cards:
            return None
    if not trial.worded:
        return UNWORDED
    # Only for a seat with a card to lead is it worth saying that it lacks the lead.
    tempted = [seat for seat in lacking if view.hands[seat] & suit & ~trial.higher]
    why = distinct(*[lacking[seat] for seat in tempted], [fact for _, fact in notes])
    able = view.everybody - sum(1 << seat for seat in lacking if set(lacking[seat]) <= set(why))
    # A seat that must play another card to the trick cannot lead the suit.
    busy = sum(who for who in singles(able & ~forbidden) if view.hand(who) & trial.inside)
    free = able & ~forbidden & ~busy
    why += trial.barred.why(view.hand(free) & suit & ~trial.higher)
    why += trial.why_inside(view.held(able) & trial.inside)
    clauses = [*_leaders(trial, able), *dict.fromkeys(recall(view, *note) for note in notes)]
    clauses += [
        CouldOnlyLead(who, view.hand(who) & trial.inside)
        for who in singles(busy)
        if not free or view.hand(who) & suit & ~trial.higher
    ]
    if not free:
        return Reason(tuple(clauses), why)
    return Reason((*clauses, _no_lead(trial, free)), why, family=(free, *clauses))


def _leaders(trial: Scrutiny, able: int) -> list[Said]:
    """Who could have the lead, unless the step has opened with that."""
    view, moment = trial.view, trial.moment
    opened = moment.first and (moment.test.leaders != ANY_SEAT or not view.table)
    if able == view.everybody or (opened and able | moment.test.winners == view.everybody):
        return []
    if trial.tricks == view.now and able == 1 << view.leader:
        return [HasLead(able)]
    others = view.everybody - able
    return [LacksLead(others) if others.bit_count() == 1 else LeadsThen(able)]


def _no_lead(trial: Scrutiny, seats: int) -> Said:
    view, way = trial.view, trial.way
    winners = trial.moment.test.winners & view.everybody
    best = highest(view.hand(winners) & way.suit)
    if way.winning & way.suit and not view.hand(seats) & way.suit & ~beating(best):
        return Outranks(seats, way.suit, winners & ~seats or winners)
    return HoldsNone(seats, (_gap(trial, seats),))
