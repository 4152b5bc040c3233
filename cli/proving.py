"""The --proof option of `crew solve`."""

from pathlib import Path
from typing import Annotated

import typer

import crew
from crew.cli.output import complain
from crew.cli.waiting import spinner
from crew.solver.audit.proof import FILES
from crew.solver.audit.saving import check_folder


def _check(folder: Path | None) -> Path | None:
    if folder is not None:
        check_folder(folder, *FILES)
    return folder


ProofFolder = Annotated[
    Path | None,
    typer.Option(
        "--proof",
        metavar="DIR",
        callback=_check,
        help="If it is unwinnable, write the formula and a DRAT proof here.",
    ),
]


def prove(
    deal: crew.Deal, result: crew.Result, folder: Path | None, time_limit: float
) -> dict[str, object]:
    """Write the proof in the time that is left, and say so. Returns the fields for `--json`."""
    if folder is None:
        return {}
    if result.verdict != "unwinnable":
        complain(f"no proof was written: the verdict is {result.verdict}")
        return {"proof": None}
    with spinner("Proving"):
        proof = crew.write_proof(deal, folder, time_limit=max(0, time_limit - result.seconds))
    if proof.verdict == "winnable":
        raise crew.InternalFault(f"{result.engine} says unwinnable, but sat found a win")
    if proof.verdict == "unknown":
        complain("no proof was written: the time limit ended the search for one")
        return {"proof": None}
    complain(f"wrote {proof.formula} and {proof.drat}")
    return {"proof": {"formula": proof.formula, "drat": proof.drat}}
