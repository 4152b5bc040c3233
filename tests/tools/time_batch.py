"""Times the kernel's one call for many deals, on one core and on two. See performance.md."""

import sys
import time

import crew
from crew.solver.clock import Clock
from crew.solver.engines.search import Batch
from crew.solver.problem import Question, compile_deal

DEALS, RUNS = 20_000, 9


def main(seed: int, nodes: int) -> None:
    deals = (
        crew.random_deal(players=4, tasks=5, owners=True, seed=seed, number=number)
        for number in range(DEALS)
    )
    batch = Batch((compile_deal(deal), [Question()]) for deal in deals)
    best = {1: float("inf"), 2: float("inf")}
    for threads in [*best] * RUNS:
        begun = time.perf_counter()
        batch.run(Clock(None), nodes, threads)
        best[threads] = min(best[threads], time.perf_counter() - begun)
    undecided = sum(batch.outcomes(job) == [None] for job in range(DEALS))
    print(f"{undecided / DEALS:.1%} open after {nodes:,} nodes")
    for threads, seconds in best.items():
        print(f"{threads} thread{'s' * (threads > 1)}: {DEALS / seconds:,.0f} deals a second")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
