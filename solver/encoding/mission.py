"""The whole model: the play, the crew's choices, and the goals."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Self, assert_never

from crew.model.cards import indices
from crew.model.missions.objectives import (
    NO_LIMIT,
    Between,
    Captured,
    Compare,
    Goal,
    Objective,
    Order,
    Place,
    Way,
    named_sets,
)
from crew.solver.encoding.counts import Counts
from crew.solver.encoding.formula import FALSE, TRUE, Formula, Lit
from crew.solver.encoding.hands import Holdings
from crew.solver.encoding.play import PlayVariables
from crew.solver.encoding.reinforcing import count_hands, count_suits, sort_equals
from crew.solver.problem import Problem, Question, Win


class Encoding:
    """The formula is satisfiable exactly if the question's answer is yes."""

    def __init__(self, formula: Formula, problem: Problem, question: Question) -> None:
        self._played = question.played
        self.formula, self.problem = formula, problem
        self.play = PlayVariables(formula, problem, question)
        self.counts = Counts(self.play)
        self.bound: list[tuple[list[Lit], Objective]] = []  # every objective, with its guard
        self.options = formula.choice(len(problem.options))
        self.owners = [self._add_duty(duty) for duty in problem.duties]
        self._add_allocation()
        for barred in self.barred_owners(question):
            formula.add(-barred)
        for goal in problem.goals:
            self.add_ways([], goal.ways)
        for option, chosen in zip(problem.options, self.options, strict=True):
            for goal in option.goals:
                self.add_ways([chosen], goal.ways)

    def reinforcements(
        self, goals: Iterable[Goal] = (), exempt: Mapping[int, Lit] | None = None
    ) -> list[Callable[[], None]]:
        """For ever harder deals. They leave room for later `goals` and cards; see `sort_equals`."""
        objectives = [objective for _, objective in self.bound]
        objectives += [each for goal in goals for way in goal.ways for each in way.objectives]

        def first() -> None:
            named = [cards for objective in objectives for cards in named_sets(objective)]
            count_suits(self.play)
            sort_equals(self.play, [*named, *[1 << card for card in self._played]], exempt or {})

        return [first, *[lambda: count_hands(self.counts)] * any(map(_adds_up, objectives))]

    def reinforced(self) -> Self:
        """With the first of the `reinforcements`, for a formula that cannot grow later."""
        self.reinforcements()[0]()
        return self

    def barred_owners(self, question: Question) -> list[Lit]:
        duties = zip(question.owners, self.owners, strict=False)
        return [
            lit for seats, owns in duties for seat, lit in owns.items() if not seats >> seat & 1
        ]

    def _add_duty(self, duty: Goal) -> dict[int, Lit]:
        seats = sorted({way.seat for way in duty.ways})
        owners = dict(zip(seats, self.formula.choice(len(seats)), strict=True))
        for seat, owns in owners.items():
            self.add_ways([owns], [way for way in duty.ways if way.seat == seat])
        return owners

    def _add_allocation(self) -> None:
        f = self.formula
        for option, chosen in zip(self.problem.options, self.options, strict=True):
            for allowed, owners in zip(option.owners, self.owners, strict=True):
                f.add(-chosen, *[owns for seat, owns in owners.items() if allowed >> seat & 1])
            if not option.shares:
                continue
            picks = f.row(len(option.shares)) if len(option.shares) > 1 else [chosen]
            f.add(-chosen, *picks)
            for share, picked in zip(option.shares, picks, strict=True):
                for seat, count in enumerate(share):
                    owned = [owners.get(seat, FALSE) for owners in self.owners]
                    f.between([picked], owned, count, count)

    def add_ways(self, guard: list[Lit], ways: Sequence[Way]) -> None:
        guard = [lit for lit in guard if lit != TRUE]
        guards = [guard]
        if len(ways) > 1:
            picks = self.formula.row(len(ways))
            self.formula.require(guard, *picks)
            guards = [[picked] for picked in picks]
        for way, way_guard in zip(ways, guards, strict=True):
            for objective in way.objectives:
                self._add_objective(way_guard, objective)

    def _add_objective(self, guard: list[Lit], objective: Objective) -> None:
        f, counts, gone, tricks = self.formula, self.counts, self.play.gone, self.problem.tricks
        self.bound.append((guard, objective))
        match objective:
            case Between(what, low, high):
                f.between(guard, counts.literals(what, tricks), low, high)
            case Compare(more, less, margin, always):
                for t in range(1 if always else tricks, tricks + 1):
                    f.ahead(guard, counts.literals(more, t), counts.literals(less, t), margin)
            case Order(first, then, strict):
                for t in range(1, tricks + 1):
                    ready = f.all_of(*[gone[t - strict][card] for card in counts.cards(first)])
                    for card in counts.cards(then):
                        f.require(guard, -gone[t][card], ready)
            case Place(bit, among, place):
                (card,) = indices(bit)
                fallen = [[before[c] for c in counts.cards(among)] for before in gone]
                f.require(guard, gone[-1][card])
                for t, falls in enumerate(self.play.falls):
                    f.between([*guard, falls[card]], fallen[t], 0, place - 1)
                    f.between([*guard, falls[card]], fallen[t + 1], place, NO_LIMIT)
            case _:
                assert_never(objective)

    def win(self, true: Container[Lit]) -> Win:
        """Read a solution from the literals that hold."""

        def chosen(choices: Holdings) -> list[int]:
            return [key for choice in choices for key, lit in choice.items() if lit in true]

        hands = self.play.hands
        return Win(
            option=chosen([dict(enumerate(self.options))])[0],
            owners=chosen(self.owners),
            step=sum(chosen([hands.steps])),
            passed=chosen(hands.passed),
            drawn=chosen(hands.drawn),
            cards=self.play.line(true),
        )


def _adds_up(objective: Objective) -> bool:
    """Whether it asks more than that some cards are captured, or fall in order."""
    if isinstance(objective, Between) and isinstance(objective.what, Captured):
        return objective.low < objective.what.cards.bit_count()
    return isinstance(objective, Between | Compare)
