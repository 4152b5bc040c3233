"""The rules of play, on plain sets of strings. Shares nothing with `crew.Position`."""

from functools import lru_cache
from typing import NamedTuple


class Table(NamedTuple):
    """The cards between two tricks. `columns` holds JARVIS's (face-up, face-down) pairs."""

    hands: tuple
    columns: frozenset
    leader: int


class Trick(NamedTuple):
    cards: tuple
    winner: int
    best: str


def as_dealt(deal):
    return Table(tuple(map(frozenset, deal.hands)), frozenset(deal.covers.items()), deal.leader)


def face_down(table, seat):
    return sorted(under for _, under in table.columns if under in table.hands[seat])


def face_up(table, seat):
    if not table.columns:
        return sorted(table.hands[seat])
    return sorted(table.hands[seat].difference(under for _, under in table.columns))


def pass_round(table, cards, step):
    """Seat s gives `cards[s]` to seat s + step. In a column, the new card takes the old place."""
    received = [cards[(seat - step) % len(cards)] for seat in range(len(cards))]
    hands = (h - {out} | {new} for h, out, new in zip(table.hands, cards, received, strict=True))
    swap = dict(zip(cards, received, strict=True))
    columns = ((swap.get(top, top), swap.get(under, under)) for top, under in table.columns)
    return Table(tuple(hands), frozenset(columns), table.leader)


def following(cards, lead):
    return [card for card in cards if card[0] == lead[0]] or cards


def in_turn(table):
    """The playable cards of each seat, the leader's first."""
    seats = len(table.hands)
    return [face_up(table, (table.leader + turn) % seats) for turn in range(seats)]


def judged(table, cards):
    return _trick(table.leader, cards)


@lru_cache(maxsize=1 << 15)
def _trick(leader, cards):
    rockets = [card for card in cards if card[0] == "R"]
    best = max(rockets or following(cards, cards[0]))
    return Trick(cards, (leader + cards.index(best)) % len(cards), best)


def after(table, trick):
    gone = frozenset(trick.cards)
    hands = tuple([hand - gone for hand in table.hands])
    columns = table.columns and frozenset(c for c in table.columns if c[0] not in trick.cards)
    return Table(hands, columns, trick.winner)


def random_game(rng, table, tricks, draws=()):
    """The tricks of one random game, or None if `draws` leave a seat no card for trick 1."""
    game = []
    for number in range(tricks):
        cards = []
        for hand in in_turn(table):
            legal = following(hand, cards[0]) if cards else hand
            legal = [card for card in legal if number or card not in draws]
            if not legal:
                return None
            cards.append(rng.choice(legal))
        game.append(judged(table, tuple(cards)))
        table = after(table, game[-1])
        if draws and not number:
            table = pass_round(table, draws, 1)
    return game
