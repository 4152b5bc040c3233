"""Trains the adviser's habits, and writes them into the source. See methods.md.

cmake -S solver/kernel -B build/kernel && cmake --build build/kernel --target train
python tests/tools/train_habits.py build/kernel/train DEALS
"""

import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import crew
from crew.model.dealing import Dice, random_setup
from crew.model.missions.objectives import ANY_SEAT
from crew.model.missions.task_cards import lacks_prediction
from crew.solver.advice.playouts import HABITS, Moment, flat_moment
from crew.solver.advice.talk import TERRAINS, talk_of
from crew.solver.advice.trial import plain_problem
from crew.solver.engines.flat import flat_problem
from crew.solver.problem import stated_question

LESSONS = 120_000
SEED = -1  # no measurement uses it


def lesson(number: int) -> str:
    """A third each of plain tasks and of either logbook, with stated owners in about half."""
    dice = Dice("lesson", number)
    players, kind = dice.pick((2, 3, 3, 4, 4, 4, 5)), number % 3
    deal = crew.random_deal(
        players=players,
        seed=SEED,
        number=number,
        game="deep-sea" if kind == 2 else "planet-nine",
        tasks=None if kind else 1 + dice.below(8),
        mission=1 + dice.below(50 if kind == 1 else 32) if kind else None,
    )
    if dice.below(5) < (2 if kind else 3):
        deal = random_setup(deal, dice)
    guesses = [
        replace(t, prediction=dice.below(5)) if lacks_prediction(t) else t for t in deal.tasks
    ]
    deal = replace(deal, tasks=tuple(guesses))
    talk = talk_of(deal, deal.commander, dice.pick(TERRAINS))
    moment = Moment(stated_question(deal), talk, (), ANY_SEAT, deal.commander)
    lists = flat_problem(plain_problem(deal)), *flat_moment(moment)
    return " ".join(str(word) for words in lists for word in (len(words), *words))


def lessons() -> Iterator[str]:
    return (f"{lesson(number)}\n" for number in range(LESSONS))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    habits = Path(__file__).parents[2] / "solver" / "advice" / HABITS
    subprocess.run([*sys.argv[1:], habits], input="".join(lessons()), text=True, check=True)
