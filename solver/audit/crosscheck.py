"""Do the engines agree?"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from crew.model.answers import Verdict
from crew.model.deal import Deal
from crew.model.errors import DealError, EngineUnavailable, quoted
from crew.model.formats.json_writer import deal_to_json, json_form
from crew.model.formats.saving import Folder, check_folder, save_new
from crew.model.formats.text_writer import to_text
from crew.model.game import expect_stated
from crew.model.language.message import Verbatim, say
from crew.solver.clock import Clock
from crew.solver.engines.choice import Engine
from crew.solver.solver import Solver

ENGINES: tuple[Engine, ...] = ("search", "sat", "cpsat")  # the quickest first
SHRINKING_TIME = 60.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Disagreement:
    """`answers` gives each engine's verdict on `smallest`, or "fault: " and what went wrong."""

    deal: Deal
    smallest: Deal
    answers: Mapping[str, str]
    file: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class CrosscheckReport:
    """Each deal is counted once: agreed on, `unknown` or among the `disagreements`."""

    engines: tuple[str, ...]
    deals: int
    winnable: int
    unwinnable: int
    unknown: int  # fewer than two engines answered in time
    disagreements: tuple[Disagreement, ...]


@json_form.register
def _(report: CrosscheckReport) -> dict[str, Any]:
    return {
        "engines": list(report.engines),
        "deals": report.deals,
        "winnable": report.winnable,
        "unwinnable": report.unwinnable,
        "unknown": report.unknown,
        "disagreements": [
            {
                "deal": deal_to_json(found.deal),
                "smallest": deal_to_json(found.smallest),
                "answers": dict(found.answers),
                "file": found.file,
            }
            for found in report.disagreements
        ],
    }


def crosscheck(
    deals: Iterable[Deal] | None = None,
    *,
    count: int = 100,
    seed: int = 0,
    players: int | None = None,
    time_limit: float | None = 30,
    out: Folder | None = None,
) -> CrosscheckReport:
    """Give `deals`, or else `count` random ones, to every engine that is installed.

    `time_limit` is for each engine and deal. A disagreement is shrunk, and saved at once as a new
    file in the folder `out`, if one is given. Raises `EngineUnavailable` without two engines.
    """
    from crew.solver.audit.sampling import varied_deals

    if players is not None and not 2 <= players <= 5:
        raise DealError(say("dealing.players", players=quoted(players)))
    Clock(time_limit)  # a bad limit must not pass for an engine's fault
    if out is not None:
        check_folder(out)
    engines = _installed()
    agreed: Counter[str] = Counter()
    found = []
    for deal in varied_deals(count, seed, players) if deals is None else deals:
        answers = _poll(deal, engines, time_limit)
        if _suspects(answers):
            found.append(_investigate(deal, answers, time_limit, out))
        else:
            decided = [answer for answer in answers.values() if answer != "unknown"]
            agreed[decided[0] if len(decided) > 1 else "unknown"] += 1
    return CrosscheckReport(
        engines=tuple(engines),
        deals=agreed.total() + len(found),
        winnable=agreed["winnable"],
        unwinnable=agreed["unwinnable"],
        unknown=agreed["unknown"],
        disagreements=tuple(found),
    )


def _installed() -> list[Engine]:
    trial, engines = Deal((("P1",), ("P2",), ("R4",))), []
    for engine in ENGINES:
        try:
            _poll(trial, [engine], None)
        except EngineUnavailable:
            continue
        engines.append(engine)
    if len(engines) < 2:
        raise EngineUnavailable(say("crosscheck.too-few-engines", engines=map(Verbatim, engines)))
    return engines


def _poll(deal: Deal, engines: Sequence[Engine], time_limit: float | None) -> dict[Engine, str]:
    answers: dict[Engine, str] = {}
    for engine in engines:
        try:
            answers[engine] = (
                Solver(expect_stated(deal), Clock(time_limit), engine).decide().verdict
            )
        except (DealError, EngineUnavailable):
            raise
        except Exception as error:  # a crash is as much a finding as a refused line
            answers[engine] = f"fault: {type(error).__name__}: {error}"
    return answers


def _suspects(answers: Mapping[Engine, str]) -> list[Engine]:
    """The fewest engines that show a disagreement; empty if there is none."""
    if faulty := [engine for engine, answer in answers.items() if answer not in get_args(Verdict)]:
        return faulty[:1]
    first = {answer: engine for engine, answer in reversed(list(answers.items()))}
    first.pop("unknown", None)
    return list(first.values()) if len(first) > 1 else []


def _investigate(
    deal: Deal, answers: dict[Engine, str], time_limit: float | None, out: Folder | None
) -> Disagreement:
    from crew.solver.audit.shrinking import shrink

    suspects, clock, latest = _suspects(answers), Clock(SHRINKING_TIME), answers

    def shows(smaller: Deal) -> bool:
        nonlocal latest
        limit = clock.left if time_limit is None else min(clock.left, time_limit)
        if shown := bool(_suspects(heard := _poll(smaller, suspects, limit))):
            latest = heard
        return shown

    smallest = shrink(deal, shows, clock)
    latest |= _poll(smallest, [engine for engine in answers if engine not in latest], time_limit)
    final: dict[str, str] = {engine: latest[engine] for engine in answers}
    file = None
    if out is not None:
        notes = [f"# {engine}: {' '.join(answer.split())}\n" for engine, answer in final.items()]
        file = save_new(out, "disagreement-{}.crew", "".join(notes) + to_text(smallest))
    return Disagreement(deal=deal, smallest=smallest, answers=final, file=file)
