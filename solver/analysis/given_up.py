"""What a losing card gave up, set against the cards that win in its place.

Each clause is a fact about the table, or follows from the list of winning cards. None claims to
be the cause: the argument after it does that.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crew.model.cards import ALL_CARDS, BIT, ROCKETS, SUIT, Card, CardSet, card_set, cards_in
from crew.model.english import listing
from crew.model.position import Position
from crew.model.wording import kind_words
from crew.solver.analysis.answers import Blunder


class _Fact(NamedTuple):
    clause: str
    about: CardSet = ALL_CARDS  # it is of interest if the reason speaks of one of these


def given_up(before: Position, blunder: Blunder, named: Sequence[CardSet], spoken: CardSet) -> str:
    """`named` are the sets of cards that the clash tells apart. Its reason speaks of `spoken`."""
    facts = [
        *_trick_facts(before, blunder, named),
        *_spent_facts(before, blunder, named),
        *_lead_facts(before, blunder),
        *_hand_facts(before, blunder),
    ]
    spoken |= sum({cards for cards in named if cards.bit_count() == 1})
    return next((fact for fact in facts if fact.about & spoken), facts[0]).clause


def _choices(before: Position, card: Card) -> dict[int, CardSet]:
    """By seat, what it has played or may still play to this trick, once `card` is in it."""
    trick, seats = [*before.trick, card], before.deal.seats
    choices = {(before.leader + turn) % seats: BIT[each] for turn, each in enumerate(trick)}
    for seat in set(range(seats)) - set(choices):
        hand = card_set(before.hand(seat)) & ~card_set(before.face_down)
        choices[seat] = hand & SUIT[trick[0][0]] or hand
    return choices


def _takers(before: Position, card: Card) -> set[int]:
    """The seats that can still win this trick after `card`."""
    rivals = SUIT[[*before.trick, card][0][0]] | ROCKETS
    # Among the cards that can win a trick, the higher bit does.
    strengths = {
        seat: [BIT[each] & rivals for each in cards_in(cards)]
        for seat, cards in _choices(before, card).items()
    }
    floor = max(min(each) for each in strengths.values())
    return {seat for seat, each in strengths.items() if max(each) >= floor}


def _trick_facts(before: Position, blunder: Blunder, named: Sequence[CardSet]) -> Iterator[_Fact]:
    """Every win goes through a winning card, so it gives this trick to one of their takers."""
    deal, card = before.deal, blunder.card
    takers = _takers(before, card)
    needed = set().union(*(_takers(before, other) for other in blunder.instead))
    for task in deal.tasks:
        if task.card == card and task.owner is not None and BIT[card] in named:
            owner = deal.name(task.owner)
            if task.owner not in takers:
                yield _Fact(f"{card}, {owner}'s task, went into a trick that {owner} could not win")
    if takers & needed:
        return
    wanted = listing(map(deal.name, sorted(needed)), "or")
    if takers == {blunder.seat}:
        yield _Fact(f"{card} took a trick that {wanted} had to win")
    elif len(takers) == 1:
        yield _Fact(
            f"{card} left the trick to {deal.name(min(takers))}, but {wanted} had to win it"
        )
    else:
        yield _Fact(f"{card} put the trick out of reach of {wanted}, who had to win it")


def _spent_facts(before: Position, blunder: Blunder, named: Sequence[CardSet]) -> Iterator[_Fact]:
    deal, card, name = before.deal, blunder.card, before.deal.name(blunder.seat)
    hand = card_set(before.hand(blunder.seat))
    for cards in named:
        kind = kind_words(deal, cards)
        if cards & hand == BIT[card] and not kind.startswith("of "):
            yield _Fact(f"{card} was {name}'s last {kind}")
    if BIT[card] in named:
        yield _Fact(f"{card} went into trick {blunder.trick}, but every win holds it back")


def _lead_facts(before: Position, blunder: Blunder) -> Iterator[_Fact]:
    deal, card = before.deal, blunder.card
    if before.trick or any(other[0] == card[0] for other in blunder.instead):
        return
    for seat, cards in _choices(before, card).items():
        if seat != blunder.seat and cards.bit_count() == 1 and cards & SUIT[card[0]]:
            only = f"{deal.name(seat)}'s only {deal.edition.suit_name(card[0])}"
            only += " face up" * (seat == deal.jarvis)
            yield _Fact(f"leading {card} drew out {cards_in(cards)[0]}, {only}", cards)


def _hand_facts(before: Position, blunder: Blunder) -> list[_Fact]:
    """The suit that was spent, and the cards that were kept. There is always a fact."""
    deal, card, name = before.deal, blunder.card, before.deal.name(blunder.seat)
    suit, winning = deal.edition.suit_name(card[0]), card_set(blunder.instead)
    rest = card_set(before.hand(blunder.seat)) & SUIT[card[0]] & ~BIT[card]
    one = "which" if len(blunder.instead) == 1 else "one of which"
    kept = f"{card} left {name} holding {listing(blunder.instead)}, {one} had to go now"
    left, side = listing(cards_in(rest)), "lower" if rest < BIT[card] else "higher"
    if not rest:
        spent = f"{card} was {name}'s last {suit}"
    elif rest.bit_count() == 1:
        spent = f"{card} left {name} with only a {side} {suit}, {left}"
    elif side == "lower" or not rest & BIT[card] - 1:
        spent = f"{card} left {name} with only {side} {suit}s: {left}"
    else:
        return [_Fact(kept)]
    facts = [_Fact(spent, rest or SUIT[card[0]]), _Fact(kept, winning)]
    # If only a few cards of other suits win, it is those that had to go.
    return facts if winning & rest or winning.bit_count() > 3 else facts[::-1]
