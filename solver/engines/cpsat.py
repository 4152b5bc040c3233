"""The CP-SAT engine, which can also find the shortest win."""

import math
from collections.abc import Sequence
from itertools import pairwise

from ortools.sat.python import cp_model

from crew.model.errors import InternalFault
from crew.solver.clock import Clock, interruptible
from crew.solver.encoding.ending import won_after
from crew.solver.encoding.formula import FALSE, Formula, Lit
from crew.solver.encoding.mission import Encoding
from crew.solver.problem import Outcome, Problem, Question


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
        """Variable v of the formula is variable v - 1 of the model."""
        model = cp_model.CpModel()
        literal: dict[Lit, cp_model.LiteralT] = {}
        for number in range(1, self.variables + 1):
            variable = model.new_bool_var(f"v{number}")
            literal[number], literal[-number] = variable, variable.Not()

        def convert(literals: Sequence[Lit]) -> list[cp_model.LiteralT]:
            return [literal[lit] for lit in literals]

        for clause in self.clauses:
            model.add_bool_or(convert(clause))
        for group in self._exactly_one:
            model.add_exactly_one(convert(group))
        for guard, terms, low, high in self._sums:
            if low > min(high, len(terms)):
                model.add_bool_or(convert([-lit for lit in guard]))
            elif terms:
                total = cp_model.LinearExpr.sum(convert(terms))
                model.add_linear_constraint(total, low, high).only_enforce_if(convert(guard))
        if maximise:
            model.maximize(cp_model.LinearExpr.sum(convert(maximise)))
        return model


def decide(problem: Problem, question: Question, clock: Clock) -> Outcome:
    formula = NativeFormula()
    return _run(Encoding(formula, problem, question), formula.model(), clock)[0]


def shorter_win(
    problem: Problem, question: Question, tricks: int, clock: Clock
) -> tuple[Outcome, bool]:
    """The best win found in fewer than `tricks` tricks, and whether none is shorter still."""
    formula = NativeFormula()
    encoding = Encoding(formula, problem, question)
    won = [won_after(encoding, count) for count in range(tricks)]
    for earlier, later in pairwise(won):
        formula.add(-earlier, later)
    formula.add(FALSE, *won[-1:])
    return _run(encoding, formula.model(maximise=won), clock)


def _run(encoding: Encoding, model: cp_model.CpModel, clock: Clock) -> tuple[Outcome, bool]:
    solver = cp_model.CpSolver()
    settings = solver.parameters
    settings.num_workers = 1  # the same answer every time
    settings.catch_sigint_signal = False  # or Ctrl-C would pass for a time-out
    # Presolve and the linear relaxation cost more than they save on so small a model.
    settings.cp_model_presolve = False
    settings.linearization_level = 0
    settings.cp_model_probing_level = 0
    settings.symmetry_level = 0
    if clock.left < math.inf:
        settings.max_time_in_seconds = clock.left
    status = interruptible(lambda: solver.solve(model), solver.stop_search)
    if status == cp_model.INFEASIBLE:
        return False, True
    if status == cp_model.UNKNOWN:
        return None, False
    if status == cp_model.MODEL_INVALID:
        raise InternalFault(f"CP-SAT refused the model: {model.validate()}")
    true = [False, *map(bool, solver.response_proto.solution)]
    return encoding.win(true), status == cp_model.OPTIMAL
