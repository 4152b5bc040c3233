"""A refutation that a checker from elsewhere can verify."""

import os
from dataclasses import dataclass
from typing import Any

from crew.model.answers import Verdict
from crew.model.deal import Deal
from crew.model.formats.json_writer import json_form
from crew.model.formats.saving import Folder, check_folder, make_folder, save
from crew.solver.audit.export import dimacs, whole_question
from crew.solver.clock import Clock
from crew.solver.engines.choice import loading
from crew.solver.solver import Solver

FILES = ("formula.cnf", "proof.drat")


@dataclass(frozen=True, slots=True, kw_only=True)
class Proof:
    """The SAT engine's verdict. Only "unwinnable" comes with the paths of the two files."""

    verdict: Verdict
    formula: str | None = None
    drat: str | None = None


@json_form.register
def _(proof: Proof) -> dict[str, Any]:
    return {"verdict": proof.verdict, "formula": proof.formula, "drat": proof.drat}


def write_proof(deal: Deal, folder: Folder, *, time_limit: float | None = 30) -> Proof:
    """If `deal` is unwinnable, write formula.cnf and proof.drat into `folder`, replacing any.

    Otherwise nothing is written. Raises `OSError` if the proof cannot be written whole, and
    before any work if `folder` will not do.
    """
    clock = Clock(time_limit)
    check_folder(folder, *FILES)
    with loading("proof"):
        from crew.solver.engines.drat import prove
        from crew.solver.engines.sat import sat_for
    solver = Solver(deal)
    sat = sat_for(solver.problem, whole_question(solver), proof=True)
    outcome, refutation = prove(sat, clock)
    if outcome is None:
        return Proof(verdict="unknown")
    if outcome:
        solver.referee(outcome, solver.game)
        return Proof(verdict="unknown" if deal.unstated else "winnable")
    formula, drat = (os.path.join(folder, name) for name in FILES)
    make_folder(folder)
    save({formula: dimacs(deal, sat.encoding), drat: refutation})
    return Proof(verdict="unwinnable", formula=formula, drat=drat)
