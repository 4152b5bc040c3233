"""Hands and distress signals for the small deals of both games."""

import crew
from support import setups
from support.table import as_dealt


def dealt(rng, deck, seats, jarvis, lopsided):
    while True:
        cards = rng.sample(deck, len(deck))
        if lopsided:
            cards.sort(key=lambda card: rng.gauss(10 if card[0] == "R" else int(card[1]), 2))
        sizes = rng.sample([len(cards[seat::seats]) for seat in range(seats)], seats)
        hands = rng.sample([[cards.pop() for _ in range(size)] for size in sizes], seats)
        dummy = max(hands, key=len) if jarvis else []
        if "R4" not in dummy:
            break
        lopsided = False
    columns = len(dummy) // 2
    if columns and len(deck) < 30 and rng.random() < 0.3:
        columns = rng.randint(1, columns)
    covers = dict(zip(dummy[:columns], dummy[columns:], strict=False))
    humans = [seat for seat in range(seats) if hands[seat] is not dummy]
    leader = None if "R4" in deck else rng.choice(humans)
    return crew.Deal(tuple(map(tuple, hands)), leader=leader, covers=covers)


def random_signal(rng, deal):
    pools = [setups.passable(as_dealt(deal), seat) for seat in range(len(deal.hands))]
    if not all(pools):
        return None
    return crew.Signal(rng.choice(("left", "right")), tuple(map(rng.choice, pools)))
