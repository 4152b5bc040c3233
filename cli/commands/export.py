from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import crew
from crew.cli.input import is_regular, read_deal, warn_of_deck
from crew.cli.options import Attempt, Distress, File, Rules
from crew.cli.output import Misuse
from crew.model.formats.saving import save
from crew.model.language.message import Verbatim, say


class _Format(StrEnum):
    dimacs = "dimacs"
    cpsat = "cpsat"


def export(
    file: File,
    form: Annotated[_Format, typer.Option("--format")] = _Format.dimacs,
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FILE"),
    ] = None,
    rules: Rules = None,
    distress: Distress = False,
    attempt: Attempt = None,
) -> None:
    """Example:
    crew export fixtures/friday.crew --format dimacs
    """
    deal = read_deal(file, attempt, rules=rules, distress=distress)
    if out and is_regular(out) and is_regular(file) and out.samefile(file):
        raise Misuse(say("usage.overwrites", option=Verbatim("--out"), path=Verbatim(str(out))))
    warn_of_deck(deal)
    model = crew.export(deal, format="cpsat" if form is _Format.cpsat else "dimacs")
    if out is None or str(out) == "-":
        print(model, end="")
    else:
        save({out: model})
