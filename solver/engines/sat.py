"""The SAT engine: CaDiCaL, through python-sat."""

from collections.abc import Iterator, Sequence

from pysat.solvers import Cadical195

from crew.model.cards import indices
from crew.model.missions.objectives import Goal, goal_sets
from crew.solver.clock import Clock, interruptible
from crew.solver.encoding.formula import Formula, Lit
from crew.solver.encoding.mission import Encoding
from crew.solver.problem import Outcome, Problem, Question, idle

# CaDiCaL cannot be interrupted, so it runs in slices of this many conflicts.
SLICE = 1000


# Where a goal stands in a problem: as a duty, for the whole crew or in an option, with its index.
_Spot = tuple[str, int]


class Sat:
    """One formula in one solver, which keeps what it has learnt between runs."""

    def __init__(self, encoding: Encoding, *, proof: bool = False) -> None:
        self.encoding = encoding
        self.solver = Cadical195(with_proof=proof)
        self._loaded = 0
        self._stopped = False

    def run(
        self, clock: Clock, conflicts: int | None = None, assumptions: Sequence[Lit] = ()
    ) -> Outcome:
        clauses = self.encoding.formula.clauses
        for clause in clauses[self._loaded :]:
            self.solver.add_clause(clause)
        self._loaded = len(clauses)
        self._stopped = False
        satisfiable = interruptible(lambda: self._slices(clock, conflicts, assumptions), self._stop)
        if not satisfiable:
            return satisfiable
        true = [False] * (self.encoding.formula.variables + 1)
        for lit in self.solver.get_model():
            true[abs(lit)] = lit > 0
        return self.encoding.win(true)

    def _slices(
        self, clock: Clock, conflicts: int | None, assumptions: Sequence[Lit]
    ) -> bool | None:
        spent = 0
        while clock.left and not self._stopped and (conflicts is None or spent < conflicts):
            self.solver.conf_budget(SLICE)
            # Plain solve() would report a spent budget as "unsatisfiable".
            answer: bool | None = self.solver.solve_limited(assumptions=assumptions)
            if answer is not None:
                return answer
            spent += SLICE
        return None

    def _stop(self) -> None:
        self._stopped = True


def sat_for(problem: Problem, question: Question, *, proof: bool = False) -> Sat:
    return Sat(Encoding(Formula(), problem, question), proof=proof)


class Switchboard:
    """One solver for all questions in which cards change hands as `passes` allows.

    A goal or a card played binds only while its switch is assumed.
    """

    def __init__(self, problem: Problem, passes: Question) -> None:
        options = tuple(option._replace(goals=()) for option in problem.options)
        bare = problem._replace(duties=tuple(map(idle, problem.duties)), goals=(), options=options)
        # Symmetry breaking must respect every goal and card that may be switched on.
        named = [cards for _, goal in _placed(problem) for cards in goal_sets(goal)]
        formula, deck = Formula(), indices(sum(problem.held))
        self._exempt = dict(zip(deck, formula.row(len(deck)), strict=True))
        self._sat = Sat(Encoding(formula, bare, passes, named, self._exempt))
        self._goals: dict[tuple[_Spot, Goal], Lit] = {}
        self._cards: dict[tuple[int, int], Lit] = {}

    def run(
        self, problem: Problem, question: Question, clock: Clock, conflicts: int | None
    ) -> Outcome:
        """`problem` is the board's own, or that with some demands waived."""
        assumptions = [self._goal_switch(*entry) for entry in _placed(problem)]
        assumptions += [self._card_switch(*entry) for entry in enumerate(question.played)]
        assumptions += [-lit for card, lit in self._exempt.items() if card not in question.played]
        assumptions += [-lit for lit in self._sat.encoding.barred_owners(question)]
        return self._sat.run(clock, conflicts, assumptions)

    def used(self) -> tuple[Goal, ...]:
        """The goals that the latest refutation rests on."""
        core = set(self._sat.solver.get_core() or ())
        return tuple(goal for (_, goal), switch in self._goals.items() if switch in core)

    def _goal_switch(self, spot: _Spot, goal: Goal) -> Lit:
        if (spot, goal) not in self._goals:
            encoding, (kind, number) = self._sat.encoding, spot
            switch = self._goals[spot, goal] = encoding.formula.new()
            if kind == "duty":
                for seat, owns in encoding.owners[number].items():
                    encoding.add_ways([switch, owns], [w for w in goal.ways if w.seat == seat])
            else:
                chosen = [encoding.options[number]] if kind == "option" else []
                encoding.add_ways([switch, *chosen], goal.ways)
        return self._goals[spot, goal]

    def _card_switch(self, index: int, card: int) -> Lit:
        if (index, card) not in self._cards:
            encoding = self._sat.encoding
            switch = self._cards[index, card] = encoding.formula.new()
            encoding.play.force([switch], index, card)
        return self._cards[index, card]


def _placed(problem: Problem) -> Iterator[tuple[_Spot, Goal]]:
    yield from ((("duty", number), duty) for number, duty in enumerate(problem.duties))
    yield from ((("crew", 0), goal) for goal in problem.goals)
    for number, option in enumerate(problem.options):
        yield from ((("option", number), goal) for goal in option.goals)
