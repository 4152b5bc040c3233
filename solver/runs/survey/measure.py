"""One deal of a survey: won with a random set-up, with the best one, or with a distress signal?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from crew.model import terms
from crew.model.answers import Verdict
from crew.model.deal import Deal
from crew.model.dealing import Dice, blind_draw, random_deal, random_draws, random_setup
from crew.model.formats.json_writer import setup_to_json
from crew.model.game import Game
from crew.model.language.render import Sentence
from crew.model.missions.editions import GameName
from crew.model.referee.setup import with_setup
from crew.model.setup import Task
from crew.solver.engines.choice import PATIENT
from crew.solver.solver import Decision, Solver

# Mission 12: this many first tricks are each tried on this many practice draws.
OPENINGS, PRACTICE = 4, 6


@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    """What is dealt in one row of a survey: a mission, or a number of tasks with their tokens.

    In Mission Deep Sea it can also be a total `difficulty`, or the id of one `task` card alone.
    """

    game: GameName = "planet-nine"
    mission: int | None = None
    tasks: int | None = None
    tokens: tuple[str, ...] = ()
    difficulty: int | None = None
    task: str | None = None

    @property
    def axis(self) -> str:
        """The field that tells a survey's rows apart."""
        return next((n for n in ("task", "mission", "difficulty") if getattr(self, n)), "tasks")

    @property
    def value(self) -> int | str:
        return self.task or self.mission or self.difficulty or self.tasks or 0

    @property
    def label(self) -> str:
        return Sentence(terms.tasks(self.tasks or 0)) if self.axis == "tasks" else str(self.value)


class Measurement(NamedTuple):
    random: Verdict
    best: Verdict
    distress: Verdict | None
    win: Game | None  # with the least help that wins

    def to_json(self) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "random": self.random,
            "best": self.best,
            "distress": self.distress,
        }
        if self.win:
            fields["setup"] = setup_to_json(self.win.setup)
            fields["line"] = [list(trick) for trick in self.win.line]
        return fields


def make_deal(
    row: Row,
    players: int,
    seed: int,
    number: int,
    rules: Sequence[str] = (),
) -> Deal:
    deal = random_deal(
        players=players,
        seed=seed,
        number=number,
        game=row.game,
        mission=row.mission,
        tasks=row.tasks if row.task is None else 0,
        difficulty=row.difficulty,
        tokens=row.tokens,
    )
    if row.task is not None:  # every task card meets the same hands, so they compare fairly
        deal = replace(deal, tasks=(Task(id=row.task),))
    return replace(deal, rules=tuple(rules)) if rules else deal


def _decide(deal: Deal) -> Decision:
    """Limited by work and not by time, so that a busy machine gives the same records."""
    return Solver(deal).decide(effort=PATIENT)


def _after_a_draw(deal: Deal, win: Game, dice: Dice) -> Decision:
    """The set-up and first trick of `win`, and a draw from the cards that are left."""
    first_trick = win.line[0]
    draws = next(random_draws(deal, win.setup, first_trick, dice))
    return _decide(replace(with_setup(deal, win.setup), draws=draws, played=first_trick))


def measure(deal: Deal, seed: int, *, distress: bool = True) -> Measurement:
    """Each way of playing includes the one before, so the first win settles the rest."""
    stages = [random_setup(deal, Dice("set-up", seed, deal.id, *deal.held)), deal]
    stages += [replace(deal, distress=True)] * distress
    decisions: list[Decision] = []
    if deal.special.draw:
        decisions = _play_the_draw(stages, seed)
    for number, stage in enumerate(stages[len(decisions) :]):
        settled = number and (decisions[-1].verdict == "winnable" or stage == stages[number - 1])
        decisions.append(decisions[-1] if settled else _decide(stage))
    return Measurement(
        decisions[0].verdict,
        decisions[1].verdict,
        decisions[2].verdict if distress else None,
        next((decision.win for decision in decisions if decision.win), None),
    )


def _play_the_draw(stages: Sequence[Deal], seed: int) -> list[Decision]:
    """The set-up and first trick are chosen on practice draws, and then meet one real draw.

    The crew never sees the real draw beforehand, so the share won is a chance that a crew with
    open hands can reach. A better choice of first trick may exist.
    """
    label = (seed, stages[0].id, *stages[0].held)
    best: tuple[int, Game] | None = None
    decisions = []
    for deal in stages:
        dice = Dice("practice", *label)
        for _ in range(OPENINGS):
            if best and best[0] == PRACTICE:
                break
            if trial := _decide(blind_draw(deal, dice)).win:
                score = sum(bool(_after_a_draw(deal, trial, dice).win) for _ in range(PRACTICE))
                if not best or score > best[0]:
                    best = score, trial
        if not best:
            hopeful = _decide(deal)
            if not hopeful.win:
                decisions.append(hopeful)
                continue
            best = 0, hopeful.win
        decisions.append(_after_a_draw(deal, best[1], Dice("draw", *label)))
    return decisions
