from pathlib import Path
from typing import Annotated

import typer

import crew
from crew.cli.input import read_deal
from crew.cli.options import (
    Attempt,
    Distress,
    EngineOption,
    File,
    Html,
    Json,
    Rules,
    Samples,
    SampleSeed,
    TimeLimit,
)
from crew.cli.output import complain
from crew.cli.progress import spinner
from crew.cli.questions import Options
from crew.cli.screens import check_page_path, conclude, consider
from crew.model.language.message import Verbatim, say
from crew.solver.clock import TIME_LIMIT


def _check_proof_folder(folder: Path | None) -> Path | None:
    if folder is not None:
        from crew.model.formats.saving import check_folder
        from crew.solver.audit.proof import FILES

        check_folder(folder, *FILES)
    return folder


def solve(
    file: File,
    engine: EngineOption = "auto",
    time_limit: TimeLimit = TIME_LIMIT,
    shortest: Annotated[bool, typer.Option("--shortest")] = False,
    proof: Annotated[
        Path | None,
        typer.Option("--proof", metavar="DIR", callback=_check_proof_folder),
    ] = None,
    explain: Annotated[bool, typer.Option("--explain")] = False,
    samples: Samples = None,
    seed: SampleSeed = 0,
    rules: Rules = None,
    distress: Distress = False,
    html: Html = None,
    attempt: Attempt = None,
    as_json: Json = False,
) -> None:
    """Examples:
    crew solve fixtures/friday.crew
    crew deal --mission 33 --players 4 | crew solve - --distress --json
    """
    check_page_path(html, file)
    deal = read_deal(file, attempt, rules=rules, distress=distress)
    explain = explain or not as_json or html is not None  # a script pays only for what it asks
    options = Options("solve", engine, time_limit, explain=explain, shortest=shortest)
    result = consider(deal, options._replace(samples=samples, seed=seed), html)
    if shortest and result.odds and result.odds.completions > 1:
        complain(say("command.no-shortest"))
    proved = _prove(deal, result, proof, time_limit) if proof else {}
    conclude(deal, options, result, as_json, **proved)


def _prove(
    deal: crew.Deal, result: crew.Result, folder: Path, time_limit: float
) -> dict[str, object]:
    """Write the proof in the time that is left, and say so. Returns the fields for `--json`."""
    if deal.hidden:
        complain(say("proof.unknown-cards"))
        return {"proof": None}
    if result.verdict != "unwinnable":
        complain(say("proof.not-unwinnable", verdict=result.verdict))
        return {"proof": None}
    with spinner(say("progress.proving")):
        proof = crew.write_proof(deal, folder, time_limit=max(0, time_limit - result.seconds))
    if proof.verdict == "winnable":
        raise crew.InternalFault(f"{result.engine} says unwinnable, but sat found a win")
    if proof.verdict == "unknown":
        complain(say("proof.out-of-time"))
        return {"proof": None}
    formula, drat = Verbatim(str(proof.formula)), Verbatim(str(proof.drat))
    complain(say("proof.written", formula=formula, proof=drat))
    return {"proof": crew.to_json(proof)}
