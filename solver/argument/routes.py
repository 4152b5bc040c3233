"""Lists the ways in which a trick could go, in the groups in which a player thinks of them."""

from typing import NamedTuple

from crew.model.cards import ALL_CARDS, ROCKETS, CardSet
from crew.model.english import listing
from crew.solver.argument.findings import anchor_of
from crew.solver.argument.phrases import one_of
from crew.solver.argument.view import SUITS, View, beating, highest, named, singles, suit_of
from crew.solver.argument.ways import Moment, Way

FEW = 4  # a set of up to so many cards is gone through card by card


class Route(NamedTuple):
    """Such as all the ways that trump a card. With no ways, `remark` says why there is none."""

    moment: Moment
    ways: list[Way]
    denial: str = ""  # "Ada cannot trump G8"
    remark: str = ""


def routes(moment: Moment) -> list[Route]:
    view, card = moment.known.view, anchor_of(moment.test)
    ways = ways_of(moment)
    open_ = card and card != view.legal(view.holder[card]) and moment.test.among & view.later
    if moment.on_table and open_:
        plain = [Route(moment, ways, f"{named(card)} cannot be won in this trick")]
        return plain if ways else []
    if moment.on_table:
        name = view.name(view.holder.get(card, 0))
        forced = f"{name} has to play {named(card)} now" * bool(
            card & ~view.table and moment.test.among & view.later
        )
        return [Route(moment, [], remark=forced), *_on_table(moment, ways)]
    return _by_card(moment, card, ways) if card else _by_winner(moment, ways)


def _top(view: View) -> CardSet:
    """The card that is winning the trick on the table."""
    return highest(view.table & (view.led | ROCKETS))


def _leads(moment: Moment) -> list[CardSet]:
    """The suits worth a thought. In the coming trick, those that the leader holds."""
    view = moment.known.view
    if moment.on_table:
        return [view.led]
    cards = view.hands[view.leader] if _is_coming(moment) else view.unplayed
    return [suit for suit in SUITS if suit & cards]


def _is_coming(moment: Moment) -> bool:
    view = moment.known.view
    return moment.tricks == view.now and not anchor_of(moment.test) and view.all_settled


def ways_of(moment: Moment) -> list[Way]:
    view, test, card = moment.known.view, moment.test, anchor_of(moment.test)
    cards = view.held(test.winners) & test.winning & (test.only | moment.supposed)
    if moment.on_table:
        waiting = sum(view.hands[seat] for seat in view.seats if not view.played[seat])
        cards &= _top(view) | waiting & beating(_top(view))
    else:
        cards &= ~view.table
    if card:
        cards &= ~view.held(1 << view.holder[card]) | (0 if test.beaten == card else card)
    ways, few = [], 1 < test.beaten.bit_count() <= FEW
    for suit in _leads(moment):
        rivals = beating(card) | card if card & (suit | ROCKETS) else ALL_CARDS
        for winning in reversed(singles(cards & rivals & (suit | ROCKETS) * bool(suit & test.led))):
            losers = singles(test.beaten & view.unplayed & ~winning) if few else (0,)
            ways += [Way(suit, winning, loser) for loser in losers]
    return ways


class _Voice(NamedTuple):
    cannot: str  # "Ada cannot", "nobody can"
    has_no: str  # "Ada has no", "nobody else has a"


def _voice(view: View, seats: int, *, by_name: bool = False) -> _Voice:
    seats &= view.everybody
    if seats.bit_count() == 1:
        return _Voice(f"{view.names(seats)} cannot", f"{view.names(seats)} has no")
    if (view.everybody - seats).bit_count() <= 1 and not by_name:
        other = "" if seats == view.everybody else " else"
        return _Voice(f"nobody{other} can", f"nobody{other} has a")
    return _Voice(f"{view.names(seats)} cannot", f"{view.names(seats)} have no")


def _route(moment: Moment, ways: list[Way], denial: str, lack: str) -> Route:
    return Route(moment, ways, denial) if ways else Route(moment, [], remark=lack)


def _trumping(moment: Moment, ways: list[Way], seats: int, what: str = "", lack: str = "") -> Route:
    """Says who of the `seats` has a rocket, if not all do."""
    view = moment.known.view
    holders = sum({1 << view.holder[way.winning] for way in ways})
    if not ways and not moment.on_table and view.held(seats) & ROCKETS & ~view.table:
        return Route(moment, [])  # no colour is led
    voice = _voice(view, seats, by_name=moment.on_table)
    denial = f"{voice.cannot} trump{what}"
    if holders != seats:
        rest = _voice(view, seats - holders, by_name=True).has_no
        denial = f"{rest} {view.rocket}{lack}, and {view.names(holders)} cannot trump{what}"
    return _route(moment, ways, denial, f"{voice.has_no} {view.rocket}{lack}")


def _by_card(moment: Moment, card: CardSet, ways: list[Way]) -> list[Route]:
    """A card wins its trick, or falls to a higher one, to a rocket, or as a discard."""
    view, test, suit = moment.known.view, moment.test, suit_of(card)
    holder, it = view.holder[card], named(card)
    giver, takers = view.name(holder), test.winners & view.everybody & ~(1 << holder)
    own = [way for way in ways if way.winning == card]
    if test.winning == card:
        return [Route(moment, own)]
    if not takers:
        remark = f"{it} is {giver}'s own card and must win its trick"
        if not own:
            remark = f"{giver} holds {it}, and cannot play a second card to its trick"
        return [Route(moment, [], remark=remark), Route(moment, own)]
    voice, others = _voice(view, takers), [way for way in ways if way.winning != card]
    found = [Route(moment, own, f"{it} cannot win its trick")]
    if card == highest(ROCKETS) and not own:
        return [Route(moment, [], remark=f"nothing beats {it}")]
    if suit == ROCKETS and not view.held(takers) & ROCKETS:
        lack = f"only a {view.rocket} can take one, and {voice.has_no} {view.rocket}"
        return [*found, Route(moment, [], remark=lack)]
    if suit == ROCKETS and not ways and takers.bit_count() == 1:
        best = named(highest(view.held(takers) & ROCKETS))
        return [Route(moment, [], remark=f"{view.names(takers)}'s highest {view.rocket} is {best}")]
    if test.winning & suit & ~card:
        higher = [way for way in others if way.winning & suit]
        denial = f"{voice.cannot} take {it} with a higher {view.colour(suit)}"
        found.append(
            _route(moment, higher, denial, f"{voice.has_no} {view.colour(suit)} above {it}")
        )
    if suit == ROCKETS:
        return found
    if test.winning & ROCKETS:
        trumps = [way for way in others if way.suit == suit and way.winning & ROCKETS]
        found.append(_trumping(moment, trumps, takers, f" {it}"))
    discards = [way for way in others if way.suit != suit]
    colours = [s for s in SUITS[:-1] if s != suit and s & view.unplayed]
    missing = [view.colour(s) for s in colours if all(way.suit != s for way in discards)]
    lack = f"{voice.has_no} {listing(missing, 'or')} to win with" * bool(missing)
    if not discards:
        return [
            *found,
            Route(moment, [], remark=f"{voice.has_no} other suit to win a discard with"),
        ]
    whose = f"a trick that {view.names(takers)} wins" if takers.bit_count() == 1 else "another suit"
    return [*found, Route(moment, discards, f"{giver} cannot discard {it} on {whose}", lack)]


def _by_winner(moment: Moment, ways: list[Way]) -> list[Route]:
    view, test = moment.known.view, moment.test
    winners = test.winners & view.everybody
    found = [Route(moment, [way for way in ways if way.suit & way.winning])]
    if _is_coming(moment) and len(suits := _leads(moment)) < len(SUITS):
        held = listing(view.plural(suit) for suit in suits)
        remark = f"{view.name(view.leader)} has the lead, and only {held}"
        found.insert(0, Route(moment, [], remark=remark))
    if test.winning.bit_count() <= FEW:
        found.insert(0, Route(moment, [], remark=_holders_words(view, winners, test.winning)))
    lacking = [suit for suit in _leads(moment) if not suit & (view.held(winners) | ROCKETS)]
    if lacking and test.winning & test.only == ALL_CARDS and winners != view.everybody:
        colours = listing(map(view.colour, lacking), "or")
        found.append(
            Route(moment, [], remark=f"{_voice(view, winners, by_name=True).has_no} {colours}")
        )
    if test.winning & test.only & ROCKETS:
        trumps = [way for way in ways if not way.suit & way.winning]
        found.append(_trumping(moment, trumps, winners))
    return found


def _holders_words(view: View, winners: int, kind: CardSet) -> str:
    cards = view.held(winners) & kind & ~view.table
    holders = sum({1 << view.holder[card] for card in singles(cards)})
    if not cards or holders == view.everybody:
        return ""
    if winners.bit_count() > 1:
        verb = "holds" if holders.bit_count() == 1 else "hold"
        return f"only {view.names(holders)} {verb} {one_of(view, kind)}"
    return f"{view.names(winners)} has only {named(cards)} to do it with"


def _on_table(moment: Moment, ways: list[Way]) -> list[Route]:
    view, test, top = moment.known.view, moment.test, _top(moment.known.view)
    winners = test.winners & view.everybody
    if winners == view.everybody and test.winning == ALL_CARDS:
        return [Route(moment, ways)]
    beaten = sum(1 << s for s in view.seats if view.played[s] & ~top) & winners
    waiting = sum(1 << s for s in view.seats if not view.played[s]) & winners
    found = [Route(moment, [way for way in ways if way.winning == top])]
    if beaten and winners != view.everybody:
        played = view.held(beaten) & view.table
        verb = "has" if beaten.bit_count() == 1 else "have"
        remark = f"{view.names(beaten)} {verb} played {named(played)}, but {named(top)} is winning"
        found.append(Route(moment, [], remark=remark))
    if not waiting:
        return found
    voice, colour = _voice(view, waiting, by_name=True), view.colour(view.led)
    if top & view.led:
        higher = [way for way in ways if way.winning & view.led and way.winning != top]
        lack = f"{voice.has_no} {colour} above {named(top)}"
        found.append(_route(moment, higher, f"{voice.cannot} beat {named(top)} in {colour}", lack))
    if view.led != ROCKETS:
        trumps = [way for way in ways if way.winning & ROCKETS and way.winning != top]
        above = f" above {named(top)}" * bool(top & ROCKETS)
        found.append(_trumping(moment, trumps, waiting, lack=above))
    return found
