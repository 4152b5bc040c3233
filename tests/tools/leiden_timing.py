"""Times crew against the Leiden solver, for timings.py."""

import itertools
import select
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import crew

PLAYERS = (3, 4, 5)
TASKS = range(1, 11)
SUITS = "RPBGY"
VERDICTS = {"SOLVABLE": "winnable", "UNSOLVABLE": "unwinnable"}
ONE_TRICK = "3 0 5\n[1,9]\n[1,1]\n[1,5]\n[1,1]\n"


class Run(NamedTuple):
    verdict: str
    seconds: float


def game_text(deal: crew.Deal) -> str:
    def row(cards: Iterable[str]) -> str:
        return " ".join(f"[{SUITS.index(card[0])},{card[1]}]" for card in cards)

    seats = range(deal.seats)
    tasks = ([task.name for task in deal.tasks if task.owner == seat] for seat in seats)
    header = f"{deal.seats} {deal.commander} {len(SUITS)}"
    return "\n".join([header, *map(row, deal.hands), *map(row, tasks), ""])


def run_leiden(binary: Path, text: str, cap: float, start_up: float = 0) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder, "deal.game")
        game.write_text(text, encoding="ascii")
        command = [str(binary), "solve", "--game", str(game)]
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            # `subprocess.run` with a timeout polls for the exit, which would add to the time.
            assert process.stdout
            if not select.select([process.stdout], [], [], cap + start_up)[0]:
                process.kill()
                return Run("unknown", cap)
            answer = process.stdout.read().partition("\n")[0]
        seconds = time.perf_counter() - start - start_up
    if process.returncode or answer not in VERDICTS:
        sys.exit(f"{binary} gave no verdict (status {process.returncode}) on:\n{text}")
    return Run(VERDICTS[answer], min(max(seconds, 0), cap))


def run_crew(text: str, cap: float) -> Run:
    start = time.perf_counter()
    verdict = crew.solve(crew.parse(text), time_limit=cap).verdict
    return Run(verdict, cap if verdict == "unknown" else time.perf_counter() - start)


def compare(binary: Path, deals: int, seed: int, cap: float = 1) -> tuple[list[Run], list[Run]]:
    """Its runs and crew's, on `deals` for each count of players and tasks."""
    start_up = statistics.median(run_leiden(binary, ONE_TRICK, cap).seconds for _ in range(51))
    # crew loads its modules on first use.
    for engine in ("auto", "sat"):
        crew.solve(crew.parse(ONE_TRICK), engine=engine)
    theirs, ours = [], []
    for players, tasks, number in itertools.product(PLAYERS, TASKS, range(deals)):
        text = game_text(
            crew.random_deal(players=players, tasks=tasks, owners=True, seed=seed, number=number)
        )
        theirs.append(run_leiden(binary, text, cap, start_up))
        ours.append(run_crew(text, cap))
        if {theirs[-1].verdict, ours[-1].verdict} == set(VERDICTS.values()):
            print(f"Only crew finds this deal {ours[-1].verdict}:\n{text}", file=sys.stderr)
    return theirs, ours
