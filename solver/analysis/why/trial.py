"""Plays a line on until a core fails, and measures how near it came."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from crew.model.answers import Ruling
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.dealing import Dice
from crew.model.game import Game
from crew.model.goals import goals_of
from crew.model.language.message import together
from crew.model.missions.objectives import Between, Compare, Objective
from crew.model.position import Position
from crew.model.referee.scoresheet import Scoresheet
from crew.model.referee.setup import drawable
from crew.model.setup import Setup
from crew.solver.analysis.why.cores import Demands

TRIES = 6  # for each trick that the line leaves open


class Nearness(NamedTuple):
    """The greater, the nearer."""

    ended: bool  # only mission 12's draw can leave a line with no way on
    met: int  # demands of the core
    agreed: bool  # the whole mission is lost in the same trick, for the same reason
    closeness: int  # less than 0 by as much as the core's counts are off
    tricks: int


class Try(NamedTuple):
    nearness: Nearness
    game: Game  # judged on the core alone


def tried(deal: Deal, waived: Demands, setup: Setup, cards: Sequence[Card]) -> Try:
    """`cards` start with those played. All but the `waived` demands cannot be met together."""
    dice = Dice("miss", *deal.held)
    if deal.draw_open and len(cards) < deal.seats:
        setup = replace(setup, draws=())  # trick 1 may need the very cards that an engine drew
    core, whole = Game.opening(deal, setup, waived), Game.opening(deal, setup)
    core.replay(cards)
    whole.replay(cards)
    # A forbidden lead loses at once, but a line is made of whole tricks.
    while core.standing.status == "open" and (games := _after_a_trick(core, whole, dice)):
        core, whole = games
    if core.status == "open" and core.draw_open and core.line and all(pools := _drawable(core)):
        return tried(deal, waived, replace(setup, draws=tuple(map(dice.pick, pools))), core.played)
    sheet, standing = core.standing.sheet, core.standing
    goals = goals_of(deal, setup, waived)
    unmet = {goal.demand for goal, *_ in standing.open} | {x.goal.demand for x in standing.losses}
    met = sum(task.state == "done" for task in core.tasks)
    met += len({g.demand for g in goals if g.demand.kind in ("special", "objective")} - unmet)
    off = sum(min(_off(sheet, way.objectives) for way in goal.ways) for goal in goals)
    agreed = whole.line == core.line and same_reason(whole.ruling(), core.ruling())
    return Try(Nearness(core.status == "lost", met, agreed, -off, sheet.number), core)


def same_reason(one: Ruling, other: Ruling) -> bool:
    return together(one.reason) == together(other.reason)


def _after_a_trick(core: Game, whole: Game, dice: Dice) -> tuple[Game, Game] | None:
    """Of a few random tricks, one that loses nothing, or else nothing but the core."""
    found = []
    for _ in range(TRIES):
        if not (game := next(_trick_ends(core, dice), None)):
            return None
        twin = whole.copy()
        twin.play_all(game.played[len(core.played) :])
        if game.status == "open" and twin.status == whole.status:
            return game, twin
        found.append((game, twin))
    return min(found, key=lambda pair: len(pair[1].standing.losses) + (pair[0].status == "open"))


def _trick_ends(game: Game, dice: Dice) -> Iterator[Game]:
    """Each way to finish the trick, in a random order."""
    for card in dice.shuffled(game.legal_moves()):
        after = game.copy()
        after.play(card)
        if after.position.trick:
            yield from _trick_ends(after, dice)
        elif not after.draw_open or all(_drawable(after)):
            yield after


def _drawable(game: Game) -> list[list[Card]]:
    """By seat, the cards that mission 12 may draw after this first trick."""
    start = Position(game.deal, game.setup)
    pools = (drawable(start, seat) for seat in range(game.deal.seats))
    return [[card for card in pool if card not in game.played] for pool in pools]


def _off(sheet: Scoresheet, objectives: Iterable[Objective]) -> int:
    off = 0
    for objective in objectives:
        if isinstance(objective, Between):
            count = sheet.tally(objective.what)[0]
            off += max(0, objective.low - count, count - objective.high)
        elif isinstance(objective, Compare):
            lead = sheet.tally(objective.more)[0] - sheet.tally(objective.less)[0]
            off += max(0, objective.margin - lead)
    return off
