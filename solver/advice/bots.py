"""Computer players for a sitting: the adviser, and the far quicker habits."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args
from weakref import WeakKeyDictionary

from crew.model.answers import check_samples
from crew.model.cards import INDEX
from crew.model.dealing import Dice
from crew.model.hidden.view import tasks_seen
from crew.model.picks import open_owners
from crew.model.setup import Signal
from crew.solver.advice import names, predictions, set_up
from crew.solver.advice.adviser import Adviser
from crew.solver.advice.playouts import NOTHING, Moment, Style, leanings, practice_problem
from crew.solver.advice.sitting import Sitting, Turn
from crew.solver.advice.talk import talk_of
from crew.solver.advice.trial import Work
from crew.solver.clock import Clock
from crew.solver.problem import Problem, stated_question

Level: TypeAlias = Literal["adviser", "expert", "helper", "novice", "random"]
# The higher, the more often each strays from what its habits like best.
HEAT = {"expert": 0.4, "helper": 0.4, "novice": 1.5}
# For each sitting, by the token change and the predictions: all else that is chosen is a moment's.
_PROBLEMS: WeakKeyDictionary[Sitting, dict[object, Problem]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Bot:
    """A computer player, which goes by what its seat can see.

    An "adviser" follows the advice from so many `samples`. An "expert", a "helper" of weak partners
    and a "novice" play by their habits alone, and never change tokens, hand over or signal.
    `habits` is a file from training, in place of the shipped one.
    """

    level: Level = "adviser"
    samples: int = 48
    habits: str | PathLike[str] | None = None

    def __post_init__(self) -> None:
        check_samples(self.samples)
        if self.level not in get_args(Level):
            raise ValueError(f"the levels are {', '.join(get_args(Level))}, not {self.level!r}")

    @cached_property
    def _habits(self) -> bytes | None:
        return None if self.habits is None else Path(self.habits).read_bytes()

    def choice(self, sitting: Sitting, seed: int = 0) -> Any:
        """For the sitting's turn. The same seed and view always give the same."""
        turn = sitting.due
        if len(turn.choices) == 1:
            return turn.choices[0]
        if self.level == "adviser":
            work = Work(self.samples, seed, Clock(None), habits=self._habits)
            return _advised(sitting, turn, work)
        cards = len(sitting.game.played) if sitting.game else -sitting.owners.count(None)
        dice = Dice("bot", seed, turn.seat, turn.stage, cards)
        if self.level == "random":
            return dice.pick(turn.choices)
        return _by_habit(sitting, turn, self.level, self._habits, dice)


def _advised(sitting: Sitting, turn: Turn, work: Work) -> Any:
    adviser = Adviser(sitting.now(), turn.seat, work, sitting.terrain, thorough=False)
    match turn.stage:
        case "tokens":
            laid = set_up.token_changes(adviser)[0].move
            return laid and tuple(
                sorted(map(adviser.view.tasks.index, names.changed(adviser.view, laid)))
            )
        case "answer":
            return set_up.answers(adviser)[0].move
        case "choose":
            return _first_willing(sitting, [each.move for each in set_up.players(adviser)])
        case "take":
            return adviser.picks(sitting.owners, sitting.passed)[0].move
        case "handover":
            handing = set_up.handovers(adviser)[0].move
            return handing and (handing.task, handing.to)
        case "predict":
            return adviser.predictions()[0].move
        case "signal" | "pass":
            passing = set_up.signals(adviser, sitting.direction)[0].move
            return passing and (passing.card if sitting.direction else passing.direction)
        case "show":
            shown = adviser.shows()[0].move
            return shown and shown.card
        case "play":
            return adviser.cards()[0].move


def _first_willing(sitting: Sitting, seats: list[int]) -> int:
    """The commander was not asked, and so comes after those who said yes."""
    return max(seats, key=lambda seat: sitting.answers.get(seat, 0.5))


def _by_habit(sitting: Sitting, turn: Turn, style: Style, habits: bytes | None, dice: Dice) -> Any:
    deal, seat, stage = sitting.deal, turn.seat, turn.stage
    if stage in ("tokens", "handover", "signal"):
        return None
    if stage == "choose":
        return _first_willing(sitting, dice.shuffled(turn.choices))
    problem = _seen_problem(sitting, seat)
    if stage == "predict":
        return predictions.guess(problem, seat)
    if stage == "answer" and deal.tasks:
        return predictions.guess(problem, seat) * deal.seats > deal.tricks
    chances = leanings(problem, _moment(sitting, turn), habits, style)
    if stage == "answer":
        return chances.get(0, 0) > chances.get(NOTHING, 0)
    moves = [NOTHING if c is None else c if stage == "take" else INDEX[c] for c in turn.choices]
    weights = [(chances.get(move, 0) + 1e-9) ** (1 / HEAT[style]) for move in moves]
    luck = sum(weights) * dice.below(1 << 20) / (1 << 20)
    for choice, weight in zip(turn.choices, weights, strict=True):
        if (luck := luck - weight) < 0:
            return choice
    return turn.choices[-1]


def _seen_problem(sitting: Sitting, seat: int) -> Problem:
    """The habits look at no other hand, but they would see a secret prediction."""
    deal = sitting.deal
    tasks = tasks_seen(deal, sitting.decider(seat)) if deal.edition.task_cards else deal.tasks
    key = deal.tokens == "changed", *[task.prediction for task in tasks]
    if key not in (known := _PROBLEMS.setdefault(sitting, {})):
        known[key] = practice_problem(deal if tasks == deal.tasks else replace(deal, tasks=tasks))
    return known[key] if sitting.game else predictions.guessed(known[key], tasks, 1 << seat)


def _moment(sitting: Sitting, turn: Turn) -> Moment:
    deal, seat, game = sitting.deal, turn.seat, sitting.game
    if None in sitting.owners:
        owners = open_owners(deal, sitting.owners, sitting.passed)
    else:
        owners = tuple([1 << (owner or 0) for owner in sitting.owners])
    question = stated_question(deal, game)._replace(owners=owners)
    if turn.stage == "pass" and sitting.direction:
        step = Signal(sitting.direction, ()).step
        question = question._replace(steps=(step,), passable=(0,) * deal.seats)
    talk = talk_of(deal, deal.commander, sitting.terrain)
    return Moment(question, talk, sitting.shown, (turn.stage == "show") << seat, seat)
