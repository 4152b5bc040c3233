from typing import Literal

from crew.solver.engines.problem import Problem

class Solver:
    def __init__(self, problem: Problem, loose_first: bool) -> None: ...
    @property
    def nodes(self) -> int: ...
    def run(
        self, nodes: int, seconds: float
    ) -> tuple[int, list[int], int, list[int], list[int], list[int]] | Literal[False] | None: ...
