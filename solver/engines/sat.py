"""The SAT engine: the constraint model in CaDiCaL."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from crew.model.cards import indices
from crew.model.missions.objectives import Goal
from crew.solver.clock import Clock
from crew.solver.encoding.formula import Formula, Lit
from crew.solver.encoding.mission import Encoding
from crew.solver.engines.cadical import Cadical
from crew.solver.problem import Outcome, Problem, Question, idle

# The conflicts before each reinforcement of the formula. Most deals need under 300 in all.
PATIENCE = (1000, 10_000)

# Where a goal stands in a problem: as a duty, for the whole crew or in an option, with its index.
_Spot = tuple[str, int]


class Sat(Cadical):
    """One formula in one solver. Its `reinforcements` are added as the deal shows itself hard."""

    def __init__(
        self,
        encoding: Encoding,
        reinforcements: Iterable[Callable[[], None]],
        *,
        proof: bool = False,
    ) -> None:
        super().__init__(proof=proof)
        self.encoding, self._loaded = encoding, 0
        self._later = deque(zip(PATIENCE, reinforcements, strict=False))

    def run(
        self, clock: Clock, conflicts: int | None = None, assumptions: Sequence[Lit] = ()
    ) -> Outcome:
        while self._later:
            outcome = self._run(clock, self._later[0][0], assumptions)
            if outcome is not None or not clock.left:
                return outcome
            self._later.popleft()[1]()
        return self._run(clock, conflicts, assumptions)

    def _run(self, clock: Clock, conflicts: int | None, assumptions: Sequence[Lit]) -> Outcome:
        formula = self.encoding.formula
        self.add(islice(formula.clauses, self._loaded, None))
        self._loaded = len(formula.clauses)
        found = self.solve(clock, conflicts, assumptions)
        return self.encoding.win(frozenset(found)) if isinstance(found, list) else found


def sat_for(problem: Problem, question: Question, *, proof: bool = False) -> Sat:
    """A proof is of one formula, so that is reinforced from the start."""
    encoding = Encoding(Formula(), problem, question)
    if proof:
        return Sat(encoding.reinforced(), (), proof=True)
    return Sat(encoding, encoding.reinforcements())


class Switchboard:
    """One solver for all questions in which cards change hands as `passes` allows.

    A goal or a card played binds only while its switch is assumed.
    """

    def __init__(self, problem: Problem, passes: Question) -> None:
        options = tuple(option._replace(goals=()) for option in problem.options)
        bare = problem._replace(duties=tuple(map(idle, problem.duties)), goals=(), options=options)
        formula, deck = Formula(), indices(sum(problem.held))
        self._exempt = dict(zip(deck, formula.row(len(deck)), strict=True))
        encoding, goals = Encoding(formula, bare, passes), [goal for _, goal in _placed(problem)]
        self._sat = Sat(encoding, encoding.reinforcements(goals, self._exempt))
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
