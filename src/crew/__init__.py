"""Decide whether a mission of The Crew can be won with all hands open.

The names below are the library, with the attributes that docs/library.md lists. Other attributes
and the sub-packages are internal and may change. A name's module is loaded on first use, so that a
short run pays only for what it needs; `__init__.pyi` has the types.
"""

from importlib import import_module

__version__ = "1.0.0"

_NAMES = {
    "model.deal": "Deal",
    "model.dealing.dealer": "random_deal",
    "model.errors": "CrewError DealError EngineUnavailable IllegalPlay InternalFault",
    "model.formats.files": "load parse",
    "model.formats.json_writer": "to_json",
    "model.formats.text_writer": "to_text",
    "model.missions.logbooks": "Mission missions",
    "model.missions.task_cards": "TaskCard",
    "model.missions.task_search": "task_cards",
    "model.page.writer": "to_html",
    "model.setup": "Communication Handover HouseRule Setup Signal Task",
    "model.position": "Position Trick",
    "model.referee.judge": "Ruling check",
    "model.answers": "DrawOdds Result",
    "solver.solve": "solve",
    "solver.audit.crosscheck": "CrosscheckReport Disagreement crosscheck",
    "solver.audit.export": "export",
    "solver.audit.proof": "Proof write_proof",
    "solver.audit.readings": "Reading ReadingTable compare_readings find_dispute",
    "solver.runs.batch.run": "solve_many",
    "solver.runs.bench.report": "BenchReport Timing TimingSummary",
    "solver.runs.bench.run": "bench",
    "solver.analysis.draft": "DraftTable draft",
    "solver.analysis.moves": "Moves moves",
    "solver.analysis.picking": "pick_deals",
    "solver.analysis.review": "Blunder Review review",
    "solver.runs.survey.measure": "Row",
    "solver.runs.survey.run": "survey",
    "solver.runs.survey.tally": "Cell Share",
    "solver.why.explanation": "Core Explanation why",
    "solver.why.repairs": "Repair",
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names.split()}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'crew' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"crew.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
