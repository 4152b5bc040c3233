"""Goes round the table for one way of a trick: can each seat play to it, and can one lead it?"""

from collections.abc import Iterator

from crew.model.cards import CardSet
from crew.model.english import count_of, listing
from crew.model.missions.objectives import ANY_SEAT
from crew.solver.argument.facts import Reason, Why, cost, distinct
from crew.solver.argument.phrases import ban_words
from crew.solver.argument.shedding import Run, Stuck, is_stuck, stuck
from crew.solver.argument.view import beating, highest, lowest, named
from crew.solver.argument.ways import UNWORDED, Moment, Trial, Way, cheapest


def is_open(moment: Moment, way: Way) -> bool:
    return next(obstacles(moment, way, worded=False), None) is None


def obstacles(moment: Moment, way: Way, *, worded: bool = True) -> Iterator[Reason]:
    """Each is enough to rule the way out. Finding the words takes far longer than the facts."""
    trial = Trial(moment, way, worded=worded)
    view = trial.view
    yield from trial.apply_bans()
    trial.apply_numbers()
    if reason := trial.clash():
        yield reason
        return
    followers = []
    for seat in view.seats:
        cards, reason = _turn(trial, seat)
        followers.append(cards)
        if reason:
            yield reason
    if not moment.on_table and view.all_settled and (reason := _lead(trial, followers)):
        yield reason


def _turn(trial: Trial, seat: int) -> tuple[CardSet, Reason | None]:
    """The cards with which `seat` could follow, and why it cannot play at all, if it cannot."""
    view, way, upto = trial.view, trial.way, trial.timing.upto
    name, hand = view.name(seat), view.hands[seat] & view.settled
    if view.played[seat] and trial.moment.on_table:
        late = lowest(hand & upto.cards)
        text = f"{name} has played already, and not {named(late)}"
        return 0, Reason(text, upto.why(late)) if late else None
    own = hand & trial.inside
    if own.bit_count() > 1:
        pair = lowest(own) | lowest(own - lowest(own))
        return 0, Reason(f"{name} cannot play {named(pair)} in one trick", trial.why_inside(pair))
    if own & trial.higher:
        head = f"{named(own)} would be in that trick, and beats "
        return 0, Reason(head, trial.why_inside(own), item=named(way.winning))
    if not view.all_settled:
        return 0, None
    barred = trial.barred
    usable = own or hand & ~trial.higher & ~barred.cards
    if not usable and not view.shown(seat) & way.suit & trial.timing.since.cards:
        return 0, _no_card(trial, seat)
    # A card that is due by this trick and cannot be in it must go earlier.
    rid = hand & upto.cards & ~usable
    if not usable & way.suit and view.shown(seat, rid | view.table) & way.suit:
        return 0, _not_void(trial, seat, own, rid)
    found = _shed(trial, seat, rid, void=False)
    if found is None or not trial.worded:
        return usable & way.suit, found and UNWORDED
    why = found.why + _why_rid(trial, rid, own)
    return usable & way.suit, Reason(f"{name} {_stuck_words(found)}", why, 0, found.claims)


def _why_rid(trial: Trial, rid: CardSet, own: CardSet) -> Why:
    before = trial.timing.before
    rest = rid & ~before.cards
    why = before.why(rid) + trial.timing.upto.why(rest)
    if rest:
        why += trial.why_inside(own) if own else trial.barred.why(rest & ~trial.higher)
    return why


def _no_card(trial: Trial, seat: int) -> Reason:
    if not trial.worded:
        return UNWORDED
    hand = trial.view.hands[seat]
    lower = hand & ~trial.higher
    rest = f" but {trial.excuses(lower)}" if lower else ""
    head = f"{trial.view.name(seat)} has no card that loses to "
    return Reason(head, trial.barred.why(lower), hand, (), named(trial.way.winning), rest)


def _not_void(trial: Trial, seat: int, own: CardSet, rid: CardSet) -> Reason | None:
    """`seat` cannot follow, so it must be out of the suit."""
    view, suit, since = trial.view, trial.way.suit, trial.timing.since
    gone = rid if trial.moment.on_table else rid | view.table
    suited = view.shown(seat, gone) & suit
    if trial.tricks != view.now:
        suited = view.shown(seat, gone | suited) & suit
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
    trial: Trial, seat: int, suited: CardSet, rid: CardSet, found: Stuck | None
) -> Reason:
    """`seat` is stuck with the cards `suited`, or else keeps one of them."""
    if not trial.worded:
        return UNWORDED
    view, way, since = trial.view, trial.way, trial.timing.since
    name, colour, hand = view.name(seat), view.colour(way.suit), view.hands[seat]
    own, kept = hand & trial.inside, suited & since.cards
    lower = 0 if own else hand & way.suit & ~trial.higher
    if kept:
        kept = kept & trial.moment.supposed or cheapest(since, kept)
    why = (
        trial.why_inside(own) + trial.barred.why(lower) + (found.why if found else since.why(kept))
    )
    if suited & ~view.shown(seat, view.table | suited):
        why += _why_rid(trial, rid, own)
    claims, at_once = found.claims if found else (), trial.tricks == view.now
    if own and found and found.cards == suited and not found.claims:
        head, tail = f"{name} cannot run out of ", f" in {found.words}"
        return Reason(head, why, suited, (), view.plural(way.suit), tail)
    if own and found and found.cards:
        return Reason(f"{name} {_stuck_words(found)}", why, suited, claims)
    if own and found:
        head = f"{name} always has to follow "
        return Reason(head, why, hand, claims, view.plural(way.suit), f" ({found.words})")
    if own:
        tail = "" if at_once else f" while holding {named(kept)}"
        return Reason(f"{name} must follow ", why, suited, (), view.plural(way.suit), tail)
    beats = f" below {named(way.winning)}" * bool(hand & way.suit & trial.higher)
    item = f"{colour}{beats}{f' but {trial.excuses(lower)}' * bool(lower)}"
    if found:
        tail = f", and {_stuck_words(found, suited)}"
    elif kept & trial.moment.supposed or at_once:
        return Reason(f"{name} has no ", why, suited, (), item, kind="holding")
    else:
        tail = f", and still holds {named(kept)} then"
    return Reason(f"{name} has no ", why, suited, claims, item, tail)


def _stuck_words(found: Stuck, suited: CardSet = 0) -> str:
    if not found.cards:
        return f"always has to follow ({found.words})"
    if not found.claims:  # a matter of time alone
        what = "run out of the suit" if found.cards == suited else f"be rid of {named(found.cards)}"
        return f"cannot {what} in {found.words}"
    return f"cannot be rid of {named(found.cards)} in time ({found.words})"


def _shed(trial: Trial, seat: int, rid: CardSet, *, void: bool) -> Stuck | None:
    view, moment, way = trial.view, trial.moment, trial.way
    if not rid:
        return None
    room = view.before(trial.tricks).bit_count() - bool(view.played[seat] and not moment.on_table)
    if rid.bit_count() > room:
        late = rid.bit_count() <= view.before(moment.tricks).bit_count()
        return Stuck(rid, count_of(room, "trick") if room else "time", trial.why_tricks * late, ())
    # Another card of the suit would do as well, unless the trick is about this one.
    any_card = way.winning & ~moment.timing.since.cards
    run = Run(trial.timing.since, moment.idle, way.suit, any_card)
    if not trial.worded:
        return Stuck(rid, "", (), ()) if is_stuck(view, seat, rid, run, void=void) else None
    return stuck(view, seat, rid, run, void=void)


def _lacks_lead(trial: Trial, seat: int) -> Why | None:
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


def _lead(trial: Trial, followers: list[CardSet]) -> Reason | None:
    """Somebody has to lead the suit, and to have won the trick before."""
    view, lacking, notes = trial.view, {}, []
    for seat in view.seats:
        cards = followers[seat] & trial.moment.test.led
        if not (cards or trial.worded):
            continue
        if (why := _lacks_lead(trial, seat)) is not None:
            lacking[seat] = why
            continue
        for test, fact in trial.bad_leads:
            if test.leaders >> seat & 1 and cards & test.led:
                cards &= ~test.led
                notes.append((test, fact))
        if cards:
            return None
    if not trial.worded:
        return UNWORDED
    # Only for a seat with a card to lead is it worth saying that it lacks the lead.
    tempted = [s for s in lacking if view.hands[s] & trial.way.suit & ~trial.higher]
    why = distinct(*[lacking[seat] for seat in tempted], [fact for _, fact in notes])
    unable = sum(1 << seat for seat in lacking if set(lacking[seat]) <= set(why))
    reason = _no_leader(trial, unable, why)
    if notes:
        bans = listing(dict.fromkeys(ban_words(view, *note) for note in notes))
        others = view.held(unable) & trial.way.suit & ~trial.higher
        lacks = f", and {view.names(unable)} cannot have the lead" * bool(others)
        return Reason(bans + lacks, reason.premises)
    return reason


def _no_leader(trial: Trial, unable: int, why: Why) -> Reason:
    view, way, moment = trial.view, trial.way, trial.moment
    able, lit = view.everybody - unable, view.unplayed & way.suit
    busy = sum(1 << seat for seat in view.seats if view.hands[seat] & trial.inside)
    leads = view.held(able & ~busy) & way.suit & ~view.table
    lower = leads & ~trial.higher
    why += trial.barred.why(lower) + trial.why_inside(view.held(able) & trial.inside)
    if able.bit_count() == 1 and able & busy:
        card = view.held(able) & trial.inside
        return Reason(
            f"{view.names(able)} has the lead then, and would lead ", why, item=named(card)
        )
    if not able:
        return Reason("nobody can win the trick before that", why)
    item, tail = view.colour(way.suit), ""
    best = highest(view.held(moment.test.winners) & way.suit & moment.test.winning)
    if way.winning & way.suit and leads & ~beating(best):
        item += f" below {named(way.winning)}"
    elif way.winning & way.suit:
        winners = moment.test.winners & view.everybody
        rivals = (
            "anybody else"
            if winners | able == view.everybody and able.bit_count() == 1
            else view.names(winners, "or")
        )
        tail = f" that {rivals} could beat"
    if lower:
        item += f" but {trial.excuses(lower)}"
    names, one = view.names(able), able.bit_count() == 1
    if moment.first and (moment.test.leaders != ANY_SEAT or not view.table) and not able & busy:
        head = f"{names} {'has' if one else 'have'} no "
    elif one:
        head = f"{names} has the lead{' then' * (trial.tricks != view.now)}, and no "
    elif unable:
        head = f"{view.names(unable)} cannot have the lead then, and the others could lead no "
    else:
        head = "the others could lead no "
    return Reason(head, why, lit, (), item, tail, "lead")
