"""Times crew against the Leiden solver, and prints the table of performance.md.

Exits with 1 if the two disagree on a deal.
"""

import argparse
import itertools
import math
import os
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


class Pair(NamedTuple):
    players: int
    leiden: Run
    ours: Run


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


def table_row(players: str, solver: str, runs: list[Run]) -> str:
    runs = sorted(runs, key=lambda run: (run.verdict == "unknown", run.seconds))

    def percentile(share: float) -> str:
        verdict, seconds = runs[math.ceil(share * len(runs)) - 1]
        milliseconds = f"{float(f'{1000 * seconds:.3g}'):,g}"
        return f"≥ {milliseconds}" if verdict == "unknown" else milliseconds

    total = f"{sum(run.seconds for run in runs):.2f}"
    over = str(sum(run.verdict == "unknown" for run in runs))
    cells = [players, f"{len(runs):,}", solver, *map(percentile, (0.5, 0.99, 1)), total, over]
    return f"| {' | '.join(cells)} |"


def print_table(pairs: list[Pair]) -> None:
    print("| Players | Deals | Solver | Median (ms) | p99 (ms) | Worst (ms) ", end="")
    print("| Total (s) | Over the cap |\n|---|--:|---|--:|--:|--:|--:|--:|")
    groups = {str(n): [pair for pair in pairs if pair.players == n] for n in PLAYERS}
    for players, group in (groups | {"all": pairs}).items():
        print(table_row(players, "Leiden", [pair.leiden for pair in group]))
        print(table_row(players, "`crew`", [pair.ours for pair in group]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the Leiden solver's program `satisfiability`")
    parser.add_argument("--deals", type=int, default=20, help="for each count of players and tasks")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cap", type=float, default=1, help="seconds a deal")
    options = parser.parse_args()
    binary, cap = options.binary.resolve(), options.cap
    if not (binary.is_file() and os.access(binary, os.X_OK)):
        parser.error(f"{options.binary} is not a program")
    if options.deals < 1 or not 0 < cap < math.inf:
        parser.error("--deals and --cap must be above 0")

    start_up = statistics.median(run_leiden(binary, ONE_TRICK, cap).seconds for _ in range(51))
    # crew loads its modules on first use.
    for engine in ("auto", "sat"):
        crew.solve(crew.parse(ONE_TRICK), engine=engine)

    pairs = []
    for players, tasks, number in itertools.product(PLAYERS, TASKS, range(options.deals)):
        text = game_text(
            crew.random_deal(
                players=players, tasks=tasks, owners=True, seed=options.seed, number=number
            )
        )
        pair = Pair(players, run_leiden(binary, text, cap, start_up), run_crew(text, cap))
        if {pair.leiden.verdict, pair.ours.verdict} == set(VERDICTS.values()):
            print(f"Only crew finds this deal {pair.ours.verdict}:\n{text}", file=sys.stderr)
        pairs.append(pair)

    print_table(pairs)
    verdicts = [{pair.leiden.verdict, pair.ours.verdict} for pair in pairs]
    decided = [both for both in verdicts if "unknown" not in both]
    disputed = sum(len(both) > 1 for both in decided)
    print(
        f"\nBoth decided {len(decided):,} deals, {decided.count({'unwinnable'}):,} of them "
        f"unwinnable, and disagreed on {disputed}. The cap is {cap:g} s a deal, and a\n"
        f"deal that reaches it counts as {cap:g} s. "
        f"The start-up taken off each Leiden time is {1000 * start_up:.1f} ms."
    )
    return int(disputed > 0)


if __name__ == "__main__":
    sys.exit(main())
