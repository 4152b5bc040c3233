"""The CP-SAT engine, which can also find the shortest win."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ortools.sat.python import cp_model

from crew.model.errors import InternalFault
from crew.solver.clock import Clock, interruptible
from crew.solver.encoding.ending import won_after
from crew.solver.encoding.formula import FALSE, Formula, Lit
from crew.solver.encoding.mission import Encoding
from crew.solver.problem import Outcome, Problem, Question

# Conflicts within which most deals are decided. The others start again, reinforced.
EASY = 2000


class NativeFormula(Formula):
    """Keeps counting constraints whole, since CP-SAT has its own."""

    def __init__(self) -> None:
        super().__init__()
        self._exactly_one: list[Sequence[Lit]] = []
        self._sums: list[tuple[Sequence[Lit], Sequence[Lit], int, int]] = []

    def exactly_one(self, literals: Sequence[Lit]) -> None:
        self._exactly_one.append([lit for lit in literals if lit != FALSE])

    def between(self, guard: Sequence[Lit], literals: Sequence[Lit], low: int, high: int) -> None:
        self._sums.append((guard, literals, low, high))

    def ahead(
        self, guard: Sequence[Lit], more: Sequence[Lit], less: Sequence[Lit], margin: int
    ) -> None:
        both = [*more, *[-lit for lit in less]]
        self._sums.append((guard, both, margin + len(less), len(both)))

    def model(self, maximise: Sequence[Lit] = ()) -> cp_model.CpModel:
        """Variable v of the formula is variable v - 1 of the model.

        It is written as text, which is read far sooner than so many calls are made.
        """
        names = [*map(str, range(-1, self.variables)), *map(str, range(-self.variables, 0))]

        def listed(literals: Sequence[Lit]) -> str:
            return f"[{','.join([names[lit] for lit in literals])}]"

        parts = ["variables{domain:[0,1]}" * self.variables]
        implied, longer = defaultdict(list), []
        for clause in self.clauses:
            if len(clause) == 2:
                implied[-clause[0]].append(clause[1])
            else:
                longer.append(f"bool_or{{literals:{listed(clause)}}}")
        constraints = [
            *longer,
            *[
                f"enforcement_literal:{names[a]} bool_and{{literals:{listed(b)}}}"
                for a, b in implied.items()
            ],
            *[f"exactly_one{{literals:{listed(group)}}}" for group in self._exactly_one],
        ]
        for guard, terms, low, high in self._sums:
            total, negated = _sum(terms)
            high = min(high, len(terms))
            linear = f"linear{{{total} domain:[{low - negated},{high - negated}]}}"
            constraints.append(
                f"enforcement_literal:{listed(guard)} {linear if low <= high else 'bool_or{}'}"
            )
        parts.append(f"constraints:[{{{'},{'.join(constraints)}}}]")
        if maximise:
            parts.append(f"objective{{{_sum([-lit for lit in maximise])[0]}}}")
        model = cp_model.CpModel()
        if not model.proto.parse_text_format("".join(parts)):
            raise InternalFault("CP-SAT could not read the model")
        return model


def _sum(literals: Sequence[Lit]) -> tuple[str, int]:
    """A linear expression, and how far that falls short of the number of true `literals`."""
    signs = [1 if lit > 0 else -1 for lit in literals]
    return f"vars:{[abs(lit) - 1 for lit in literals]} coeffs:{signs}", signs.count(-1)


def decide(problem: Problem, question: Question, clock: Clock) -> Outcome:
    encoding = Encoding(formula := NativeFormula(), problem, question)
    outcome = _run(encoding, formula.model(), clock, EASY)[0]
    if outcome is None and clock.left:
        outcome = _run(encoding.reinforced(), formula.model(), clock)[0]
    return outcome


def shorter_win(
    problem: Problem, question: Question, tricks: int, clock: Clock
) -> tuple[Outcome, bool]:
    """The best win found in fewer than `tricks` tricks, and whether none is shorter still."""
    formula = NativeFormula()
    encoding = Encoding(formula, problem, question).reinforced()
    won = [won_after(encoding, count) for count in range(tricks)]
    for earlier, later in pairwise(won):
        formula.add(-earlier, later)
    formula.add(FALSE, *won[-1:])
    return _run(encoding, formula.model(maximise=won), clock)


def _run(
    encoding: Encoding, model: cp_model.CpModel, clock: Clock, conflicts: int = 0
) -> tuple[Outcome, bool]:
    solver = cp_model.CpSolver()
    settings = solver.parameters
    settings.num_workers = 1  # the same answer every time
    settings.catch_sigint_signal = False  # or Ctrl-C would pass for a time-out
    # Presolve and the linear relaxation cost more than they save on so small a model.
    settings.cp_model_presolve = False
    settings.linearization_level = 0
    settings.cp_model_probing_level = 0
    settings.symmetry_level = 0
    if conflicts:
        settings.max_number_of_conflicts = conflicts
    if clock.left < math.inf:
        settings.max_time_in_seconds = clock.left
    status = interruptible(lambda: solver.solve(model), solver.stop_search)
    if status == cp_model.INFEASIBLE:
        return False, True
    if status == cp_model.UNKNOWN:
        return None, False
    if status == cp_model.MODEL_INVALID:
        raise InternalFault(f"CP-SAT refused the model: {model.validate()}")
    true = {v if value else -v for v, value in enumerate(solver.response_proto.solution, 1)}
    return encoding.win(true), status == cp_model.OPTIMAL
