"""Trains the adviser's habits into a new file. See docs/methods.md.

python tests/tools/train_habits.py new.bin

It builds the trainer for this machine, and needs CMake. With the default number of deals it makes
the shipped habits, solver/advice/habits.bin, again.
"""

import argparse
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

import crew
from crew.model.dealing import Dice, random_setup
from crew.model.missions.objectives import ANY_SEAT
from crew.model.missions.task_cards import lacks_prediction
from crew.model.picks import open_owners, stated_owners
from crew.solver.advice.playouts import Moment, flat_moment, practice_problem
from crew.solver.advice.talk import TERRAINS, talk_of
from crew.solver.engines.flat import flat_problem
from crew.solver.engines.search import listed
from crew.solver.problem import stated_question

DEALS = 4_500_000
LESSONS = 60_000
SEED = -1  # no measurement uses it
KERNEL = Path(__file__).parents[2] / "solver" / "kernel"


def terms(dice):
    """Half are of Deep Sea, where there is most to learn."""
    taskless = [m.number for m in crew.missions("planet-nine") if not m.tasks]
    return dice.pick(
        [{"tasks": 2 + dice.below(8)}] * 4
        + [{"mission": 1 + dice.below(50)}] * 3
        + [{"mission": dice.pick(taskless)}] * 2
        + [{"game": "deep-sea", "mission": 1 + dice.below(32)}] * 4
        + [{"game": "deep-sea", "difficulty": 5 + dice.below(12)}] * 7
    )


def lesson(number):
    dice = Dice("lesson", number)
    players, asked = dice.pick((2, 3, 3, 4, 4, 4, 4, 5)), terms(dice)
    deal = crew.random_deal(players=players, seed=SEED, number=number, **asked)
    if dice.below(8) < (4 if "tasks" in asked else 1):
        deal = random_setup(deal, dice)
    guesses = [
        replace(t, prediction=dice.below(4)) if lacks_prediction(t) else t for t in deal.tasks
    ]
    deal = replace(deal, tasks=tuple(guesses))
    talk = talk_of(deal, deal.commander, dice.pick(TERRAINS))
    talk = talk if dice.below(6) else talk._replace(seats=0)
    question = stated_question(deal)._replace(owners=open_owners(deal, stated_owners(deal), 0))
    moment = Moment(question, talk, (), ANY_SEAT, deal.commander)
    return " ".join(map(str, [*listed(flat_problem(practice_problem(deal))), *flat_moment(moment)]))


def train(out, deals, lessons, start=None):
    with tempfile.TemporaryDirectory() as build:
        native = "-DCMAKE_CXX_FLAGS=-march=native -fno-math-errno"
        subprocess.run(["cmake", "-S", KERNEL, "-B", build, native], check=True)
        subprocess.run(["cmake", "--build", build, "--target", "train", "--parallel"], check=True)
        text = "\n".join(map(lesson, range(lessons))).encode()
        command = [Path(build, "train"), str(deals), *[start] * bool(start)]
        habits = subprocess.run(command, input=text, stdout=subprocess.PIPE, check=True).stdout
    out.write_bytes(habits)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("out", type=Path)
    parser.add_argument("--deals", type=int, default=DEALS)
    parser.add_argument("--start", type=Path, help="habits to go on from")
    args = parser.parse_args()
    if args.out.exists() or not args.out.parent.is_dir():
        parser.error(f"{args.out} must be a new file in a folder that exists")
    train(args.out, args.deals, min(LESSONS, args.deals), args.start)
