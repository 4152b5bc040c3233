"""Did a game that was played to its last trick win the mission? Written from the rules."""

from functools import cache
from itertools import chain, permutations, product

import crew

ARROWS = (">", ">>", ">>>", ">>>>")


def mission_of(deal):
    return crew.missions()[deal.mission - 1] if deal.mission else crew.Mission(number=0)


def collector(deal, start):
    """Mission 46's. `start` is the table after any distress signal."""
    hands = start.hands if "collector-after-signal" in deal.rules else deal.hands
    return next(((seat + 1) % len(hands),) for seat, hand in enumerate(hands) if "P9" in hand)


def accomplished(deal, game, owners, tokens, roles):
    """`owners` and `tokens` are by task, as they stand once the set-up is over.

    In mission 46, `roles` is the `collector`.
    """
    times = []
    for task, owner in zip(deal.tasks, owners, strict=True):
        time = next((i for i, trick in enumerate(game) if task.card in trick.cards), None)
        if time is None or game[time].winner != owner:
            return False
        times.append(time)
    return (
        tokens_met(tuple(times), tokens, deal.rules)
        and _special_met(deal, game, times, tokens, roles)
        and all(_house_rule_met(rule, game, deal.leader) for rule in deal.objectives)
    )


@cache
def tokens_met(times, tokens, rules=()):
    """Some listing of the tasks in order of time puts every token in its place."""
    if not any(tokens):
        return True
    ties = [
        [token or "" for token, t in zip(tokens, times, strict=True) if t == time]
        for time in sorted(set(times))
    ]
    for tie in ties:
        if "strict-numbers" in rules and len({token.isdigit() for token in tie}) > 1:
            return False
        if "strict-omega" in rules and "omega" in tie and len(tie) > 1:
            return False
    listings = product(*(set(permutations(tie)) for tie in ties))
    return any(_in_place(list(chain(*listing))) for listing in listings)


def _in_place(listing):
    arrows = [token for token in listing if token in ARROWS]
    return (
        all(int(token) == place for place, token in enumerate(listing, 1) if token.isdigit())
        and "omega" not in listing[:-1]
        and arrows == sorted(arrows)
    )


def _balanced(winners, seats):
    counts = [0] * seats
    for winner in winners:
        counts[winner] += 1
        if max(counts) - min(counts) > 1:
            return False
    return True


def _special_met(deal, game, times, tokens, roles):
    seats, last = len(deal.hands), len(game) - 1
    winners, best = [trick.winner for trick in game], [trick.best for trick in game]
    match mission_of(deal).special:
        case None | "silent-player" | "random-pass" | "swap-two-tokens" | "move-one-token":
            return True
        case "no-tricks":
            return roles[0] not in winners
        case "colour-one-wins":
            return any(card[1] == "1" and card[0] != "R" for card in best)
        case "two-colour-ones-win":
            return sum(card[1] == "1" and card[0] != "R" for card in best) >= 2
        case "no-nine-wins":
            end = max(times) if times and "stop-at-tasks" in deal.rules else last
            return all(card[1] != "9" for card in best[: end + 1])
        case "each-rocket-wins":
            return all(card in best for card in chain(*deal.hands) if card[0] == "R")
        case "rockets-win-in-order":
            rockets = sorted(card for card in chain(*deal.hands) if card[0] == "R")
            return [card for card in best if card[0] == "R"] == rockets
        case "balanced-tricks":
            return _balanced(winners, seats)
        case "balanced-commander-first-last":
            return _balanced(winners, seats) and winners[0] == winners[last] == deal.leader
        case "exactly-one-trick":
            won = [trick.best for trick in game if trick.winner == roles[0]]
            return len(won) == 1 and won[0][0] != "R"
        case "first-and-last-only":
            won = {i for i, winner in enumerate(winners) if winner == roles[0]}
            return won == {0, last} and all(best[i][0] != "R" for i in won)
        case "collect-all-pink":
            takers = [trick.winner for trick in game for card in trick.cards if card[0] == "P"]
            left_over = len(takers) < sum(card[0] == "P" for card in chain(*deal.hands))
            if left_over and "pink-left-over-wins" not in deal.rules:
                return False
            return all(seat == roles[0] for seat in takers)
        case "omega-in-last-trick":
            return times[tokens.index("omega")] == last
        case "first-four-middle-last":
            if "share-middle-tricks" not in deal.rules and set(winners[4:last]) & set(roles):
                return False
            return set(winners[:4]) == {roles[0]} and winners[last] == roles[1]
        case unknown:
            raise NotImplementedError(unknown)


def _house_rule_met(rule, game, leader):
    leaders = [leader, *(trick.winner for trick in game)]

    def count_for(seat):
        count = 0
        for i, trick in enumerate(game, 1):
            if seat not in (None, leaders[i - 1] if rule.count == "leads" else trick.winner):
                continue
            if rule.count == "cards":
                count += sum(card in rule.cards for card in trick.cards)
            elif not rule.tricks or i in rule.tricks or i - len(game) - 1 in rule.tricks:
                card = trick.cards[0] if rule.count == "leads" else trick.best
                count += not rule.cards or card in rule.cards
        return count

    def players(player):
        return range(len(game[0].cards)) if player == "somebody" else [player]

    counts = (
        count_for(seat) - (0 if rival is None else count_for(rival))
        for seat, rival in product(players(rule.seat), players(rule.than))
        if rival is None or rival != seat
    )
    return any(n >= rule.at_least and (rule.at_most is None or n <= rule.at_most) for n in counts)


_ONES, _NINES = {"P1", "B1", "G1", "Y1"}, {"P9", "B9", "G9", "Y9"}
_ROCKETS = {"R1", "R2", "R3", "R4"}
SUBJECTS = {
    "colour-one-wins": _ONES,
    "two-colour-ones-win": _ONES,
    "no-nine-wins": _NINES,
    "each-rocket-wins": _ROCKETS,
    "rockets-win-in-order": _ROCKETS,
    "exactly-one-trick": _ROCKETS,
    "first-and-last-only": _ROCKETS,
    "collect-all-pink": {f"P{rank}" for rank in range(1, 10)},
}


def watched_cards(deal):
    """`accomplished` reads who won each trick and, of the cards, only these."""
    named = chain((task.card for task in deal.tasks), *(rule.cards for rule in deal.objectives))
    return frozenset(named).union(SUBJECTS.get(mission_of(deal).special, ()))


def hopeless(deal, game):
    """Mission 50 needs six tricks to have a middle, which is too many to play out in full."""
    return deal.mission == 50 and len({trick.winner for trick in game[:4]}) > 1
