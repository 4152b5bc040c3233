"""Decide whether a mission of The Crew can be won with all hands open.

The names below are the library. The sub-packages are internal and may change.
"""

from crew.model.deal import Deal
from crew.model.dealer import random_deal
from crew.model.errors import CrewError, DealError, EngineUnavailable, IllegalPlay, InternalFault
from crew.model.formats.files import load, parse
from crew.model.formats.json_writer import to_json
from crew.model.formats.text_writer import to_text
from crew.model.goals.missions import Mission, missions
from crew.model.page.writer import to_html
from crew.model.parts import Communication, Handover, HouseRule, Setup, Signal, Task
from crew.model.position import Position, Trick
from crew.model.referee.judge import Ruling, check
from crew.model.result import DrawOdds, Result
from crew.solver.api import solve
from crew.solver.audit.crosscheck import CrosscheckReport, Disagreement, crosscheck
from crew.solver.audit.export import export
from crew.solver.audit.proof import Proof, write_proof
from crew.solver.audit.readings import Reading, ReadingTable, compare_readings, find_dispute
from crew.solver.batch import solve_many
from crew.solver.bench.report import BenchReport, Timing, TimingSummary
from crew.solver.bench.run import bench
from crew.solver.questions.draft import DraftTable, draft
from crew.solver.questions.moves import Moves, moves
from crew.solver.questions.review import Blunder, Review, review
from crew.solver.why.explanation import Core, Explanation, why
from crew.solver.why.repairs import Repair

__version__ = "1.0.0"

__all__ = [
    "BenchReport",
    "Blunder",
    "Communication",
    "Core",
    "CrewError",
    "CrosscheckReport",
    "Deal",
    "DealError",
    "Disagreement",
    "DraftTable",
    "DrawOdds",
    "EngineUnavailable",
    "Explanation",
    "Handover",
    "HouseRule",
    "IllegalPlay",
    "InternalFault",
    "Mission",
    "Moves",
    "Position",
    "Proof",
    "Reading",
    "ReadingTable",
    "Repair",
    "Result",
    "Review",
    "Ruling",
    "Setup",
    "Signal",
    "Task",
    "Timing",
    "TimingSummary",
    "Trick",
    "bench",
    "check",
    "compare_readings",
    "crosscheck",
    "draft",
    "export",
    "find_dispute",
    "load",
    "missions",
    "moves",
    "parse",
    "random_deal",
    "review",
    "solve",
    "solve_many",
    "to_html",
    "to_json",
    "to_text",
    "why",
    "write_proof",
]
