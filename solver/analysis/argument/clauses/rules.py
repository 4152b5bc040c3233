"""What the tasks, the tokens and the rules ask."""

from dataclasses import replace

from crew.model.cards import BIT
from crew.model.deal import Deal
from crew.model.demands import demanded, task_demand
from crew.model.goals import demands_of
from crew.model.language.message import Message, say
from crew.model.missions.objectives import Demand
from crew.model.setup import OMEGA
from crew.solver.analysis.argument.clauses.base import Cards, Seats, Token
from crew.solver.analysis.argument.clauses.table import Lasting
from crew.solver.analysis.argument.view import View

_COSTS = {"card": 22, "task": 70, "token": 80, "special": 70, "objective": 60}
_LONG = {
    "exactly-one-trick": 86,
    "first-four-middle-last": 101,
    "balanced-commander-first-last": 107,
    "first-and-last-only": 111,
    "trick-sum-low": 92,
    "trick-sum-high": 92,
}


class Demanded(Lasting):
    """In the words of the core. `owners` may have it, and `among` alone bind."""

    demand: Demand
    among: frozenset[Demand]
    owners: int = 0
    card: int = 0  # that of a task of Planet Nine
    name: str = ""  # that of a special rule, or of a Deep Sea task

    def holds(self, view: View) -> bool:
        return self.demand in demands_of(view.deal)

    def said(self, deal: Deal) -> Message:
        if self.demand.kind == "task" and self.owners.bit_count() > 1:
            return task_demand(deal, replace(deal.tasks[self.demand.number], owner=None))
        if self.demand.kind == "special" and anybody_but_the_commander(deal, self.owners):
            return deal.special.said(say("chosen.not-commander"))
        return demanded(deal, self.demand, among=self.among)

    def surcharge(self) -> int:
        plain = self.card and self.owners.bit_count() == 1
        return _LONG.get(self.name) or _COSTS["card" if plain else self.demand.kind]


def anybody_but_the_commander(deal: Deal, seats: int) -> bool:
    return deal.special.roles == 1 and seats == (1 << deal.seats) - 1 - (1 << deal.commander)


class OnlyTakers(Lasting, cost=27):
    """The task, or the role, that the demand before it is about."""

    who: Seats
    what: str

    def holds(self, view: View) -> bool:
        return 0 < self.who < view.everybody


class IsCaptain(Lasting, cost=16):
    who: Seats

    def holds(self, view: View) -> bool:
        return self.who == 1 << view.deal.commander


def _token_of(view: View, card: int) -> str | None:
    return next((task.token for task in view.deal.tasks if BIT.get(task.card) == card), None)


class OmegaLast(Lasting, cost=61):
    card: Cards

    def holds(self, view: View) -> bool:
        rule = view.deal.special.name == "omega-in-last-trick"
        return rule and _token_of(view, self.card) == OMEGA


class TokenOrder(Lasting):
    """The task on `card` has the `token`, which sets it against the tasks on `others`."""

    card: Cards
    token: Token
    others: Cards
    strict: bool

    def holds(self, view: View) -> bool:
        tasks = sum([BIT[task.card] for task in view.deal.tasks])
        return _token_of(view, self.card) == self.token and not self.others & ~tasks


class TokenFirst(TokenOrder, cost=74, listed="others"):
    """A number."""


class TokenLast(TokenOrder, cost=80, listed="others"):
    """Omega, or an arrow."""
