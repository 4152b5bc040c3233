"""What an objective says of a finished game. Shares nothing with the referee or the engines."""

from functools import cache

from crew.model.missions.objectives import Between, Captured, Compare, Order

DECK = [f"{suit}{rank}" for suit in "PBGYR" for rank in range(1, 5 if suit == "R" else 10)]


@cache
def cards(bits):
    return frozenset(card for index, card in enumerate(DECK) if bits >> index & 1)


def _passes(test, number, trick, leader, unplayed):
    held = set(trick.cards)
    return (
        test.among >> number & 1
        and test.winners >> trick.winner & 1
        and test.leaders >> leader & 1
        and trick.best in cards(test.winning)
        and trick.cards[0] in cards(test.led)
        and trick.cards[-1] in cards(test.closing)
        and (held - {trick.best}) & cards(test.beaten)
        and held <= cards(test.only)
        and all(held & cards(each) for each in test.contains)
        and len({len(held & cards(side)) for side in test.level}) <= 1
        and test.least_sum <= sum(int(card[1]) for card in held) <= test.most_sum
        and unplayed & cards(test.until)
    )


def _count(what, game, deal):
    if isinstance(what, Captured):
        return sum(len(cards(what.cards) & set(t.cards)) for t in game if t.winner == what.seat)
    unplayed, leader, count = {card for hand in deal.hands for card in hand}, deal.commander, 0
    for number, trick in enumerate(game):
        count += bool(_passes(what, number, trick, leader, unplayed))
        unplayed, leader = unplayed - set(trick.cards), trick.winner
    return count


def holds(objective, game, deal):
    if isinstance(objective, Between):
        return objective.low <= _count(objective.what, game, deal) <= objective.high
    if isinstance(objective, Compare):
        parts = [game[: n + 1] for n in range(len(game))] if objective.always else [game]
        leads = (_count(objective.more, g, deal) - _count(objective.less, g, deal) for g in parts)
        return min(leads) >= objective.margin
    when = {card: len(game) for hand in deal.hands for card in hand}
    when |= {card: number for number, trick in enumerate(game) for card in trick.cards}
    if isinstance(objective, Order):
        ready = max((when[card] for card in cards(objective.first) if card in when), default=-1)
        fallen = [when[c] for c in cards(objective.then) if when.get(c, len(game)) < len(game)]
        return all(number >= ready + objective.strict for number in fallen)
    (own,) = [when[card] for card in cards(objective.card)]
    others = [when[card] for card in cards(objective.among)]
    before, by_then = sum(n < own for n in others), sum(n <= own for n in others)
    return own < len(game) and before < objective.place <= by_then
