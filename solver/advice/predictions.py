"""What a simulated player predicts. It goes by its own hand, so the task can fail."""

from collections.abc import Sequence

from crew.model.cards import BIT, RANK
from crew.model.missions.objectives import ANY_SEAT, Between, Tricks, Way
from crew.model.missions.task_cards import lacks_prediction
from crew.model.setup import Task
from crew.solver.problem import Problem

# The tricks that a card is good for, out of ten.
_WORTH = (
    *((BIT["R4"], 1.0), (BIT["R3"], 1.0), (BIT["R2"], 0.9), (BIT["R1"], 0.8)),
    *((RANK[9], 0.6), (RANK[8], 0.35), (RANK[7], 0.15)),
)


def guess(problem: Problem, seat: int) -> int:
    hand = problem.held[seat]
    seen = hand & ~sum([1 << under for _, under in problem.covers])
    worth = sum([value * (seen & cards).bit_count() for cards, value in _WORTH])
    tricks = worth * hand.bit_count() / seen.bit_count() * problem.tricks / 10
    return min(round(tricks), problem.tricks)


def guessed(problem: Problem, tasks: Sequence[Task], seats: int = ANY_SEAT) -> Problem:
    """`problem`, in which each of these `seats` would predict its `guess`, where that is open."""
    duties = list(problem.duties)
    for number in (n for n, task in enumerate(tasks) if lacks_prediction(task)):
        ways = [
            _predicting(way.seat, guess(problem, way.seat)) if seats >> way.seat & 1 else way
            for way in duties[number].ways
        ]
        duties[number] = duties[number]._replace(ways=tuple(ways))
    return problem._replace(duties=tuple(duties))


def _predicting(seat: int, tricks: int) -> Way:
    return Way(seat, (Between(Tricks(1 << seat), tricks, tricks),))


def surprise(problem: Problem, task: Task) -> float:
    """How unlike its owner's `guess` the prediction is: minus the log of its chance."""
    return ((task.prediction or 0) - guess(problem, task.owner or 0)) ** 2 / 2
