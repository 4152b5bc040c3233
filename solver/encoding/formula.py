"""The builder that the model is written against. As it stands, it builds plain clauses."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import TypeAlias

Lit: TypeAlias = int  # a variable's number, negative for its negation
TRUE, FALSE = 1, -1


class Formula:
    """A guard is a list of literals: the constraint binds only while all of them are true.

    A back end with native constraints overrides `exactly_one`, `between` and `ahead`.
    """

    def __init__(self) -> None:
        self.variables = 1
        self.clauses: list[Sequence[Lit]] = [(TRUE,)]
        self._gates: dict[frozenset[Lit], Lit] = {}
        self._tallies: dict[tuple[Lit, ...], list[Lit]] = {(): []}

    def new(self) -> Lit:
        self.variables += 1
        return self.variables

    def row(self, size: int) -> list[Lit]:
        self.variables += size
        return list(range(self.variables - size + 1, self.variables + 1))

    def add(self, *literals: Lit) -> None:
        if TRUE not in literals:
            self.clauses.append(literals)

    def require(self, guard: Sequence[Lit], *literals: Lit) -> None:
        self.add(*[-lit for lit in guard], *literals)

    def any_of(self, literals: Iterable[Lit]) -> Lit:
        inputs = frozenset(literals) - {FALSE}
        if TRUE in inputs:
            return TRUE
        if len(inputs) <= 1:
            return min(inputs, default=FALSE)
        if inputs not in self._gates:
            gate = self._gates[inputs] = self.new()
            ordered = sorted(inputs)
            self.clauses.append((-gate, *ordered))
            self.clauses += [(gate, -lit) for lit in ordered]
        return self._gates[inputs]

    def all_of(self, *literals: Lit) -> Lit:
        return -self.any_of([-lit for lit in literals])

    def choice(self, size: int) -> list[Lit]:
        """`size` literals of which exactly one is true."""
        literals = [TRUE] if size == 1 else self.row(size)
        self.exactly_one(literals)
        return literals

    def exactly_one(self, literals: Sequence[Lit]) -> None:
        self.clauses.append(tuple(literals) or (FALSE,))
        self.clauses += combinations([-lit for lit in literals if lit != FALSE], 2)

    def step(self, stay: Lit, rise: Lit, push: Lit) -> Lit:
        """One cell of a unary counter: `stay or (rise and push)`, where `stay` implies `rise`."""
        if stay == TRUE or rise == FALSE or push == FALSE:
            return stay
        if push == TRUE or (rise == TRUE and stay == FALSE):
            return rise if push == TRUE else push
        cell = self.new()
        self.clauses += ((cell, -stay), (cell, -rise, -push), (-cell, stay, push), (-cell, rise))
        return cell

    def tally(self, literals: Sequence[Lit]) -> list[Lit]:
        """Item k is true exactly if more than k of `literals` are. Prefixes share their cells."""
        key = tuple(lit for lit in literals if lit != FALSE)
        if key not in self._tallies:
            shorter = self.tally(key[:-1])
            cells = zip([*shorter, FALSE], [TRUE, *shorter], strict=True)
            self._tallies[key] = [self.step(stay, rise, key[-1]) for stay, rise in cells]
        return self._tallies[key]

    def at_least(self, literals: Sequence[Lit], count: int) -> Lit:
        if count <= 0:
            return TRUE
        more_than = self.tally(literals)
        return more_than[count - 1] if count <= len(more_than) else FALSE

    def between(self, guard: Sequence[Lit], literals: Sequence[Lit], low: int, high: int) -> None:
        literals = [lit for lit in literals if lit != FALSE]
        # The ends of the range need no counter.
        if low == 1:
            self.require(guard, FALSE, *literals)
        elif low == len(literals):
            for lit in literals:
                self.require(guard, lit)
        else:
            self.require(guard, self.at_least(literals, low))
        if high == 0:
            for lit in literals:
                self.require(guard, -lit)
        elif high < len(literals):
            self.require(guard, -self.at_least(literals, high + 1))

    def ahead(
        self, guard: Sequence[Lit], more: Sequence[Lit], less: Sequence[Lit], margin: int
    ) -> None:
        """The true literals in `more` outnumber those in `less` by `margin` or more."""
        for count in range(len(less) + 1):
            self.require(guard, -self.at_least(less, count), self.at_least(more, count + margin))
