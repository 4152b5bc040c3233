"""How each special rule was broken."""

from crew.model import terms
from crew.model.cards import BIT, RANK, ROCKETS, SUIT, cards_in
from crew.model.errors import InternalFault
from crew.model.language.message import Message, say, together
from crew.model.losses.facts import Facts, counted
from crew.model.missions.objectives import Between, Objective, Order
from crew.model.setup import Setup


def special_failure(facts: Facts, setup: Setup, broken: Objective) -> Message:
    winner, trick, roles = facts.winner, facts.trick, setup.roles
    if not trick and isinstance(broken, Between):
        return facts.from_the_start(broken.what, broken.low)
    match name := facts.deal.special.name:
        case "no-tricks":
            return facts.won_with()
        case "colour-one-wins" | "two-colour-ones-win":
            return _ones(facts, broken)
        case "no-nine-wins":
            cards = facts.winning(RANK[9])
            return say("lost.nine-won", cards=cards, trick=trick, winner=winner)
        case "each-rocket-wins" | "rockets-win-in-order":
            return _rockets(facts, broken)
        case "balanced-tricks" | "balanced-commander-first-last":
            return _balance(facts)
        case "exactly-one-trick" | "first-and-last-only":
            return _chosen(facts, roles[0], broken, only_one=name == "exactly-one-trick")
        case "collect-all-pink":
            astray = facts.latest(SUIT["P"]) and facts.seat != facts.deal.collector(setup.distress)
            return together(facts.won_cards(SUIT["P"]) if astray else facts.left_over(SUIT["P"]))
        case "omega-in-last-trick":
            (omega,) = counted(broken).contains
            return facts.left_over(omega) or facts.too_early(omega)
        case "first-four-middle-last":
            if trick <= 4 and facts.seat != roles[0]:
                return say("lost.one-of-first-four", winner=winner, trick=trick)
            if facts.left:
                return say("lost.trick-between", winner=winner, trick=trick)
            return say("lost.won-last", winner=winner, cards=facts.winning())
        case "balanced-nines" | "balanced-ones":
            return _balance_of(facts, 9 if name == "balanced-nines" else 1)
        case "no-pink-or-submarine-leads":
            return facts.led(SUIT["P"] | ROCKETS)
        case "first-winner-stays-ahead":
            first = next(seat for seat in range(facts.deal.seats) if 1 in facts.sheet.won(seat))
            tricks = terms.tricks(facts.count(first))
            return say("lost.drawn-level", first=facts.player(first), winner=winner, tricks=tricks)
        case "yellow-5-last":
            if facts.left:
                return facts.too_early(BIT["Y5"])
            last = facts.player((facts.leader - 1) % facts.deal.seats)
            return facts.left_over(BIT["Y5"]) or say("lost.not-last-card", player=last)
    raise InternalFault(f"the special rule {name} cannot be broken")


def _ones(facts: Facts, broken: Objective) -> Message:
    assert isinstance(broken, Between)
    won, rest = facts.sheet.tally(broken.what)[0], facts.unplayed(RANK[1])
    if not facts.left:
        return together(say("lost.ones.ended", won=won), facts.left_over(RANK[1]))
    if won + len(rest) >= broken.low:
        return say("lost.ones.one-trick-left")
    spent = say("lost.played", cards=facts.latest(RANK[1]), trick=facts.trick)
    return together(spent, say("lost.ones.short", won=won, cards=rest))


def _rockets(facts: Facts, broken: Objective) -> Message:
    rocket = broken.first if isinstance(broken, Order) else counted(broken).winning
    if over := facts.left_over(rocket):
        return over
    (card,), (top,) = cards_in(rocket), facts.winning()
    if isinstance(broken, Order):
        return say("lost.rocket.early", card=top, trick=facts.trick, lower=card)
    return say("lost.rocket.beaten", card=card, trick=facts.trick, higher=top)


def _balance(facts: Facts) -> Message:
    deal = facts.deal
    counts = [facts.count(seat) for seat in range(deal.seats)]
    if max(counts) - (fewest := min(counts)) < 2:
        commander, first = deal.player(deal.commander), facts.trick == 1
        return say("lost.not-commander", winner=facts.winner, commander=commander, first=first)
    behind = [deal.player(seat) for seat, count in enumerate(counts) if count == fewest]
    most = terms.tricks(max(counts))
    return say("lost.two-ahead", winner=facts.winner, most=most, behind=behind, fewest=fewest)


def _balance_of(facts: Facts, rank: int) -> Message:
    counts = [(cards & RANK[rank]).bit_count() for cards in facts.sheet.captured]
    most, fewest = terms.so_many(facts.deal, RANK[rank], max(counts)), min(counts)
    behind = [facts.player(seat) for seat, count in enumerate(counts) if count == fewest]
    return say("lost.two-cards-ahead", winner=facts.winner, most=most, behind=behind, fewest=fewest)


def _chosen(facts: Facts, seat: int, broken: Objective, *, only_one: bool) -> Message:
    winner, trick, won = facts.winner, facts.trick, facts.sheet.won(seat)
    if counted(broken).winning == ROCKETS:
        return say("lost.with-rocket", winner=winner, trick=trick, card=facts.winning()[0])
    if facts.seat == seat:
        return say("lost.second-trick", winner=winner, first=won[0], trick=trick)
    if only_one:
        return say("lost.no-trick", owner=facts.player(seat))
    return say(
        "lost.won-first" if trick == 1 else "lost.won-last", winner=winner, cards=facts.winning()
    )
