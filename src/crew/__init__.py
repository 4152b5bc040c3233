"""Decide whether a mission of The Crew can be won with all hands open.

The names below are the library, with the attributes that docs/library.md lists. Other attributes
and the sub-packages are internal and may change. A name's module is loaded on first use, so that a
short run pays only for what it needs; `__init__.pyi` has the types.
"""

from importlib import import_module

__version__ = "1.0.0"

_NAMES = {
    "cli.web.page": "to_html",
    "model.answers": "Blunder Core DraftTable DrawOdds Explanation Moves Repair Result Review "
    "Ruling TaskState",
    "model.deal": "Deal",
    "model.dealing": "random_deal",
    "model.errors": "CrewError DealError EngineUnavailable IllegalPlay InternalFault",
    "model.formats.files": "load parse",
    "model.formats.json_writer": "to_json",
    "model.formats.text_writer": "to_text",
    "model.game": "check",
    "model.missions.logbooks": "Mission missions",
    "model.missions.task_cards": "TaskCard",
    "model.missions.task_search": "task_cards",
    "model.position": "Position Trick",
    "model.setup": "Communication Handover HouseRule Setup Signal Task",
    "solver.analysis.draft": "draft",
    "solver.analysis.moves": "moves",
    "solver.analysis.picking": "pick_deals",
    "solver.analysis.review": "review",
    "solver.analysis.why.explanation": "why",
    "solver.audit.crosscheck": "CrosscheckReport Disagreement crosscheck",
    "solver.audit.export": "export",
    "solver.audit.proof": "Proof write_proof",
    "solver.audit.readings": "Reading ReadingTable compare_readings find_dispute",
    "solver.runs.batch.run": "solve_many",
    "solver.runs.bench.run": "bench",
    "solver.runs.bench.timings": "BenchReport Timing TimingSummary",
    "solver.runs.survey.measure": "Row",
    "solver.runs.survey.run": "survey",
    "solver.runs.survey.tally": "Cell Share",
    "solver.solve": "solve",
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
