"""The constraint model as text, for other tools."""

import json
from collections.abc import Callable
from typing import Literal, TypeAlias

from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.formats.json_writer import deal_to_json
from crew.model.game import expect_stated
from crew.model.language.message import say
from crew.solver.encoding.formula import Formula
from crew.solver.encoding.legend import KEY, legend
from crew.solver.encoding.mission import Encoding
from crew.solver.engines.choice import loading
from crew.solver.problem import Question, stated_question, with_signal
from crew.solver.solver import Solver

Format: TypeAlias = Literal["dimacs", "cpsat"]


def export(deal: Deal, *, format: Format = "dimacs") -> str:
    """A model that has a solution exactly if `deal` can be won, with a legend in comments.

    "cpsat" gives a `CpModelProto` in protobuf's text format. Raises `DealError` if the cards
    played are illegal.
    """
    if format not in ("dimacs", "cpsat"):
        raise ValueError(f"the formats are dimacs and cpsat, not {format!r}")
    solver = Solver(expect_stated(deal))
    if format == "dimacs":
        return dimacs(
            deal, Encoding(Formula(), solver.problem, whole_question(solver)).reinforced()
        )
    with loading("export"):
        from crew.solver.engines.cpsat import NativeFormula
    formula = NativeFormula()
    encoding = Encoding(formula, solver.problem, whole_question(solver)).reinforced()
    # CP-SAT numbers variables from 0, and writes the negation of i as -i-1.
    comments = _comments("#", deal, encoding, lambda lit: lit - (lit > 0))
    return comments + str(formula.model().proto)


def whole_question(solver: Solver) -> Question:
    """One question for the whole deal: a signal that is allowed may be given or not."""
    question = stated_question(solver.deal, solver.game)
    if solver.deal.distress is not True:
        return question
    if solver.deal.collector_open:
        raise DealError(say("export.open-signal"), ("distress",))
    question = with_signal(solver.problem, question)
    return question._replace(steps=(0, *question.steps))


def dimacs(deal: Deal, encoding: Encoding) -> str:
    formula = encoding.formula
    lines = [f"p cnf {formula.variables} {len(formula.clauses)}\n"]
    lines += [" ".join(map(str, clause)) + " 0\n" for clause in formula.clauses]
    return _comments("c", deal, encoding, int) + "".join(lines)


def _comments(mark: str, deal: Deal, encoding: Encoding, number: Callable[[int], int]) -> str:
    lines = [
        "The Crew: this model has a solution exactly if the deal can be won.",
        f"deal {json.dumps(deal_to_json(deal))}",
        *KEY,
        *(f"lit {number(lit)} {fact}" for lit, fact in legend(deal, encoding)),
    ]
    return "".join(f"{mark} {line}\n" for line in lines)
