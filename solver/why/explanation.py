"""Why can this deal not be won?"""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

from crew.model.answers import Verdict
from crew.model.deal import Deal
from crew.model.formats.json_writer import json_form, setup_to_json
from crew.model.missions.objectives import SPECIAL
from crew.model.words import demand_words
from crew.solver.clock import Clock
from crew.solver.engines import search
from crew.solver.replay import standing
from crew.solver.why.arguments import find_argument
from crew.solver.why.relaxer import Demands, OutOfTime, Relaxer
from crew.solver.why.repairs import Repair, find_repairs


@dataclass(frozen=True, slots=True, kw_only=True)
class Core:
    """Demands that cannot be met together, as indices into the deal's tasks and objectives.

    If it is `minimal`, all but any one of them can be. Only a time limit leaves it otherwise.
    """

    tasks: tuple[int, ...]
    tokens: tuple[int, ...]
    special: bool
    objectives: tuple[int, ...]
    minimal: bool
    words: tuple[str, ...]  # each demand, as a player would say it


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """Only an unwinnable deal has a core. `complete` is false if the time ran out on the way."""

    verdict: Verdict
    core: Core | None = None
    argument: tuple[str, ...] = ()  # a proof in sentences, where there is a simple one
    repairs: tuple[Repair, ...] = ()
    complete: bool = True


def why(deal: Deal, *, time_limit: float | None = 30) -> Explanation:
    """Find what clashes in a lost deal, and the nearest changes that rescue it.

    Raises `DealError` if the cards played are illegal.
    """
    ruling = standing(deal) if deal.played or deal.communications else None
    if ruling and ruling.status == "won":
        return Explanation(verdict="winnable")
    relaxer = Relaxer(deal, Clock(time_limit))
    clash, minimal, complete, repairs = None, False, False, []
    try:
        clash = _small_clash(relaxer)
        if clash is None:
            return Explanation(verdict="winnable")
        for smaller in relaxer.shrink(clash):
            clash = smaller
        minimal = True
        for repair in find_repairs(relaxer, clash):
            repairs.append(repair)
        complete = True
    except OutOfTime:
        if clash is None:
            return Explanation(verdict="unknown", complete=False)
    if ruling and ruling.status == "lost":
        argument = [f"The mission was lost in trick {ruling.trick}: {ruling.reason}."]
    else:
        argument = find_argument(deal, set(relaxer.demands) - clash)
    return Explanation(
        verdict="unwinnable",
        core=_core(relaxer, clash, minimal),
        argument=tuple(argument),
        repairs=tuple(repairs),
        complete=complete,
    )


def _small_clash(relaxer: Relaxer) -> Demands | None:
    """A deal can have several cores, and one of one or two tasks is the easiest to believe."""
    clash = relaxer.clash(frozenset(relaxer.demands))
    if clash is not None and search.PRESENT:
        rules = [demand for demand in relaxer.demands if demand.kind != "token"]
        try:
            for size in (1, 2):
                for few in combinations(rules, size):
                    if (found := relaxer.clash(frozenset(few), quickly=True)) is not None:
                        return found
        except OutOfTime:
            pass  # the verdict stands
    return clash


def _core(relaxer: Relaxer, clash: Demands, minimal: bool) -> Core:
    members = [demand for demand in relaxer.demands if demand in clash]

    def numbers(kind: str) -> tuple[int, ...]:
        return tuple(demand.number for demand in members if demand.kind == kind)

    return Core(
        tasks=numbers("task"),
        tokens=numbers("token"),
        special=SPECIAL in clash,
        objectives=numbers("objective"),
        minimal=minimal,
        words=tuple(demand_words(relaxer.deal, demand, among=clash) for demand in members),
    )


@json_form.register
def _(explanation: Explanation) -> dict[str, Any]:
    core = explanation.core
    return {
        "verdict": explanation.verdict,
        "core": core
        and {
            "tasks": list(core.tasks),
            "tokens": list(core.tokens),
            "special": core.special,
            "objectives": list(core.objectives),
            "minimal": core.minimal,
            "words": list(core.words),
        },
        "argument": list(explanation.argument),
        "repairs": [
            {
                "kind": repair.kind,
                "text": repair.text,
                "tasks": list(repair.tasks),
                "owner": repair.owner,
                "setup": setup_to_json(repair.setup),
                "line": [list(trick) for trick in repair.line],
            }
            for repair in explanation.repairs
        ],
        "complete": explanation.complete,
    }
