"""The constraint model as text, for other tools."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Literal, TypeAlias

from crew.model.deal import Deal
from crew.model.errors import EngineUnavailable, IllegalPlay
from crew.model.formats.json_writer import deal_to_json
from crew.model.position import Position
from crew.solver.problem import Wide, make_problem, wide_signal
from crew.solver.replay import standing

if TYPE_CHECKING:
    from crew.solver.encoding.mission import Encoding

Format: TypeAlias = Literal["dimacs", "cpsat"]


def export(deal: Deal, *, format: Format = "dimacs") -> str:
    """A model that has a solution exactly if `deal` can be won, with a legend in comments.

    "cpsat" gives a `CpModelProto` in protobuf's text format. Raises `DealError` if the cards
    played are illegal.
    """
    from crew.solver.encoding.formula import Formula
    from crew.solver.encoding.mission import Encoding

    if format == "dimacs":
        return dimacs(deal, Encoding(Formula(), whole_problem(deal)))
    if format != "cpsat":
        raise ValueError(f"the formats are dimacs and cpsat, not {format!r}")
    try:
        from crew.solver.engines.cpsat import NativeFormula
    except ImportError as error:
        raise EngineUnavailable(f"the cpsat format needs ortools: {error}") from error
    formula = NativeFormula()
    encoding = Encoding(formula, whole_problem(deal))
    # CP-SAT numbers variables from 0, and writes the negation of i as -i-1.
    comments = _comments("#", deal, encoding, lambda lit: lit - (lit > 0))
    return comments + str(formula.model().proto)


def whole_problem(deal: Deal) -> Wide:
    """One problem for the whole deal: a signal that is allowed may be given or not."""
    problem = make_problem(deal)
    if (deal.played or deal.communications) and standing(deal).status != "open":
        # The referee does not judge the cards after the end, so they need not be legal.
        position, legal = Position(deal), 0
        with suppress(IllegalPlay):
            for card in deal.played:
                position.play(card)
                legal += 1
        problem = problem._replace(played=problem.played[:legal])
    if deal.distress is not True:
        return problem
    problem = wide_signal(problem)
    return problem._replace(steps=(0, *problem.steps))


def dimacs(deal: Deal, encoding: Encoding) -> str:
    formula = encoding.formula
    lines = [f"p cnf {formula.variables} {len(formula.clauses)}\n"]
    lines += [" ".join(map(str, clause)) + " 0\n" for clause in formula.clauses]
    return _comments("c", deal, encoding, int) + "".join(lines)


def _comments(mark: str, deal: Deal, encoding: Encoding, number: Callable[[int], int]) -> str:
    from crew.solver.encoding.legend import KEY, legend

    lines = [
        "The Crew: this model has a solution exactly if the deal can be won.",
        f"deal {json.dumps(deal_to_json(deal))}",
        *KEY,
        *(f"lit {number(lit)} {fact}" for lit, fact in legend(deal, encoding)),
    ]
    return "".join(f"{mark} {line}\n" for line in lines)
