"""Task tokens as goals, and the token changes of missions 23 and 40."""

from functools import lru_cache
from itertools import combinations, pairwise

from crew.model.cards import CardSet
from crew.model.missions.objectives import (
    Between,
    Demand,
    Goal,
    Objective,
    Order,
    Place,
    Tricks,
    plain_goal,
)
from crew.model.setup import ARROWS, NUMBERS, OMEGA

Tokens = tuple[str | None, ...]


def token_layouts(tokens: Tokens, involved: int) -> list[Tokens]:
    """Every way that the tokens may lie after a `SpecialRule.token_change`, unchanged first."""
    layouts = [tokens]
    if involved:
        for a, b in combinations(range(len(tokens)), 2):
            if bool(tokens[a]) + bool(tokens[b]) == involved:
                changed = list(tokens)
                changed[a], changed[b] = tokens[b], tokens[a]
                layouts.append(tuple(changed))
    return layouts


# The engines ask first, and the referee soon after.
@lru_cache(maxsize=64)
def token_goals(
    cards: tuple[CardSet, ...],
    tokens: Tokens,
    rules: tuple[str, ...],
    kept: CardSet,
    dropped: tuple[str | None, ...],
) -> tuple[Goal, ...]:
    """The goals that `tokens` set for the tasks on `cards`.

    Only tasks in `kept` and tokens not in `dropped` bind. Leaving some out only ever removes
    conditions: token 2 without token 1 does not become token 1.
    """
    goals = []
    task_of = {token: task for task, token in enumerate(tokens) if token}
    binding = {t: i for t, i in task_of.items() if cards[i] & kept and t not in dropped}
    everything = sum(cards)
    numbered = sum(cards[task] for token, task in task_of.items() if token in NUMBERS)
    unnumbered = kept & ~numbered

    later, gapless = kept, True
    for place, token in enumerate(NUMBERS, 1):
        if token not in task_of:
            gapless = False
            continue
        card = cards[task_of[token]]
        later &= ~card
        if token not in binding:
            continue
        objectives: list[Objective] = [
            Order(card, later) if gapless else Place(card, everything, place)
        ]
        if "strict-numbers" in rules:
            objectives.append(
                Order(card, unnumbered, strict=True)
                if gapless
                else Between(Tricks(contains=(card, unnumbered)), high=0)
            )
        if place == len(cards) and OMEGA in binding:
            # Both claim the last place, which no tie can share out.
            omega = cards[binding[OMEGA]]
            objectives.append(Order(card, omega, strict=True))
        goals.append(plain_goal(Demand("token", binding[token]), *objectives))

    if OMEGA in binding:
        card = cards[binding[OMEGA]]
        last = Order(kept & ~card, card, strict="strict-omega" in rules)
        goals.append(plain_goal(Demand("token", binding[OMEGA]), last))

    for before, after in pairwise(binding[arrow] for arrow in ARROWS if arrow in binding):
        goals.append(plain_goal(Demand("token", after), Order(cards[before], cards[after])))
    return tuple(goals)
