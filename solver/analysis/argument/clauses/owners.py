"""What two tasks ask of their owners, whoever those are and whatever they hold."""

from crew.model import terms
from crew.model.deal import Deal
from crew.model.language.message import Message
from crew.solver.analysis.argument.clauses.base import Cards, Numbers
from crew.solver.analysis.argument.clauses.claims import Claim, Remark
from crew.solver.analysis.argument.clauses.table import Lasting
from crew.solver.analysis.argument.view import View


class SharedOut(Lasting, cost=62):
    """So many tasks all go to one player, or all to different ones. The prover checks that."""

    count: int
    together: bool

    def holds(self, view: View) -> bool:
        return 1 < self.count <= len(view.deal.tasks)


class TakesBoth(Claim, cost=22):
    """One player takes the two tasks before it."""


class Portion(Claim, cost=14, listed="count"):
    """So many of the `cards`, or else of the `tricks`."""

    count: int
    cards: Cards = 0
    tricks: Numbers = 0

    @property
    def supply(self) -> int:
        return (self.cards or self.tricks).bit_count()

    def holds(self, view: View) -> bool:
        return not (self.cards & ~view.deal.deck or self.tricks >> view.deal.tricks)

    def said(self, deal: Deal) -> Message:
        if self.cards and self.supply > 1:
            return terms.so_many(deal, self.cards, self.count)
        if self.count < self.supply == deal.tricks:
            return terms.tricks(self.count)
        # Without a count, it names them all.
        return Claim.said(self.stem if self.count == self.supply else self, deal)


class NotBoth(Remark, cost=76):
    """For one player: one task `needs` more than the other allows, which is at `most` so many."""

    needs: Portion
    most: int

    def holds(self, view: View) -> bool:
        return self.needs.count > self.most


class NeverBoth(Remark, cost=60):
    """For one player, where the way in which they clash depends on how each is done."""


class NotTwo(Remark, cost=80):
    """For two players, who need the `one` portion and the `other` of the same things."""

    one: Portion
    other: Portion
    supply: int

    def holds(self, view: View) -> bool:
        same = self.one.stem == self.other.stem and self.supply == self.one.supply
        return same and self.one.count + self.other.count > self.supply


class BothNeed(Remark, cost=56):
    """The same, where each needs them all."""

    needs: Portion

    def holds(self, view: View) -> bool:
        return self.needs.count == self.needs.supply
