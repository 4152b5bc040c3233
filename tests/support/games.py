"""Small deals with their set-up stated, played at random."""

import random
from dataclasses import replace

import crew
from crew.model.referee.setup import drawable
from support import setups
from support.sea_deals import predicted
from support.small_deals import small_deal

# Brute force tries every set-up of a lost deal, with every signal, so these stay small.
FAMILIES = (
    *("tasks", "left-over", "numbers", "mixed-tokens", "draft", "decision", "swap-tokens"),
    *("no-tricks", "colour-one-wins", "silent-player", "exactly-one-trick", "balanced-tricks"),
    *("no-nine-with-tasks", "collect-all-pink", "omega-in-last-trick", "house-rules"),
    *("jarvis", "jarvis-specials", "jarvis-draw", "jarvis-distress-draw", "distress"),
    *("open-draw", "stated-draw", "shown-before-draw", "played-draw", "implied-handover"),
    *("sea-trick-count", "sea-draft", "sea-distress"),
)


def random_game(family, seed, *, finish=False):
    """With `finish`, play goes on until the referee ends it. Otherwise it stops anywhere."""
    rng, deal = random.Random(f"game/{family}/{seed}"), small_deal(family, seed)
    if deal.distress is True:
        pools = [setups.passable(setups.as_dealt(deal), seat) for seat in range(deal.seats)]
        signal = all(pools) and crew.Signal("left", tuple(map(rng.choice, pools)))
        deal = replace(deal, distress=signal, draws=())
    owners = rng.choice(setups.owner_choices(deal))
    deal = replace(
        deal,
        tasks=tuple(
            predicted(replace(task, owner=seat), seed % deal.tricks)
            for task, seat in zip(deal.tasks, owners, strict=True)
        ),
        roles=rng.choice(setups.role_choices(deal)),
        handover=False,
        played=(),
    )
    for _ in range(deal.seats * deal.tricks if finish else rng.randrange(2 * deal.seats)):
        if crew.check(deal).status != "open":
            break
        if setups.has_draw(deal) and not deal.draws and len(deal.played) == deal.seats:
            pools = [drawable(crew.Position(deal), seat) for seat in range(deal.seats)]
            pools = [[card for card in pool if card not in deal.played] for pool in pools]
            if not all(pools):
                break
            deal = replace(deal, draws=tuple(map(rng.choice, pools)))
            if crew.check(deal).status != "open":
                break
        if not (legal := position_after(deal).legal_moves()):
            break
        deal = replace(deal, played=(*deal.played, rng.choice(legal)))
    return deal


def position_after(deal):
    position = crew.Position(deal)
    for card in deal.played:
        position.play(card)
    return position
