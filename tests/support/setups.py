"""Every set-up that a deal leaves open, listed one by one."""

from functools import cache
from itertools import combinations, permutations, product

from support import deep_sea
from support.planet_nine import mission_of
from support.table import as_dealt, face_down, face_up, pass_round


@cache
def allocations(method, tasks, seats, commander):
    """The owners, by task, of each allocation."""
    if method == "decision":
        return [(seat,) * tasks for seat in range(seats) if seat != commander]
    turns = sorted((commander + turn) % seats for turn in range(tasks))
    found = []
    for owners in product(range(seats), repeat=tasks):
        if method == "draft":
            legal = sorted(owners) == turns
        else:
            counts = list(map(owners.count, range(seats)))
            legal = max(counts) - min(counts) <= 1
        if legal:
            found.append(owners)
    return found


def _with_handover(drafted):
    return {
        (*owners[:task], seat, *owners[task + 1 :])
        for owners in drafted
        for task in range(len(owners))
        for seat in range(5)
    } | set(drafted)


def owner_choices(deal):
    mission, stated = mission_of(deal), tuple(task.owner for task in deal.tasks)

    def agreeing(choices):
        for task, owner in enumerate(stated):
            choices = [owners for owners in choices if owner in (None, owners[task])]
        return choices

    if None not in stated and deal.handover is not True:
        return [stated]
    if deal.game == "deep-sea":
        names = tuple(task.id for task in deal.tasks)
        return agreeing(deep_sea.allocations(deal.mission, names, len(deal.hands), deal.leader))
    drafted = allocations(mission.allocation, len(stated), len(deal.hands), deal.leader)
    final = _with_handover(drafted) if mission.handover and len(deal.hands) == 5 else drafted
    spent = agreeing(final) and not agreeing(drafted)
    if deal.handover is True and not spent:
        return sorted(_with_handover(agreeing(drafted) if None in stated else [stated]))
    return sorted(agreeing(final))


def token_choices(deal):
    tokens = tuple(task.token for task in deal.tasks)
    found = [tokens]
    drafting = any(task.owner is not None for task in deal.tasks)
    if deal.game == "deep-sea" or drafting or deal.tokens in ("changed", "unknown"):
        return found
    for a, b in combinations(range(len(tokens)), 2):
        swap = deal.mission == 23 and tokens[a] and tokens[b]
        move = deal.mission == 40 and (tokens[a] is None) != (tokens[b] is None)
        if swap or move:
            changed = list(tokens)
            changed[a], changed[b] = tokens[b], tokens[a]
            found.append(tuple(changed))
    return found


def role_choices(deal):
    seats = range(len(deal.hands))
    if deal.roles or deal.game == "deep-sea":
        return [deal.roles]
    if deal.mission in (5, 11, 33, 41):
        anybody = "commander-may-be-chosen" in deal.rules
        barred = (None if anybody else deal.leader, deal.jarvis if deal.mission == 11 else None)
        return [(seat,) for seat in seats if seat not in barred]
    return list(permutations(seats, 2)) if deal.mission == 50 else [()]


def passable(table, seat):
    return [card for card in face_up(table, seat) if card[0] != "R"]


def starting_tables(deal):
    """The cards as they may lie before trick 1: as dealt, or after a distress signal."""
    dealt = as_dealt(deal)
    if not isinstance(deal.distress, bool):
        step = {"left": 1, "right": -1}[deal.distress.direction]
        yield pass_round(dealt, deal.distress.cards, step)
        return
    yield dealt
    if deal.distress:
        for cards in product(*(passable(dealt, seat) for seat in range(len(deal.hands)))):
            yield pass_round(dealt, cards, 1)
            yield pass_round(dealt, cards, -1)


def has_draw(deal):
    return (deal.game, deal.mission) == ("planet-nine", 12)


def drawable(table, shown=()):
    """By seat, the cards that mission 12 may draw, given the table before trick 1."""
    return [
        face_down(table, seat) or [card for card in face_up(table, seat) if card not in shown]
        for seat in range(len(table.hands))
    ]
