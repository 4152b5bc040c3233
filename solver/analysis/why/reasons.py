"""Which core to report, and the argument for it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from crew.model.game import Game
from crew.model.language.message import say
from crew.model.language.render import Sentence
from crew.model.missions.objectives import Demand
from crew.solver.analysis.argument.arguer import argue, argue_by_search
from crew.solver.analysis.argument.steps import Told
from crew.solver.analysis.why.cores import Demands, OutOfTime, Relaxer
from crew.solver.analysis.why.trial import same_reason
from crew.solver.engines.choice import kernel_present

OTHER_TRIES = 3


def ruled_lost(game: Game | None) -> list[Told]:
    """The referee's word, if it has already ended the game."""
    if not game or game.status != "lost":
        return []
    ruling = game.ruling()
    cards = ruling.on_table or (ruling.tricks[-1].cards if ruling.tricks else ())
    said = say("argument.ruled-lost", trick=ruling.trick, reason=ruling.reason)
    return [Told(Sentence(said), cards)]


def first_core(relaxer: Relaxer, *, quickly: bool = False) -> Demands | None:
    """None if the deal can be won. In a game that is over, it is about what ended it."""
    game = relaxer.solver.game
    if not game or game.status != "lost":
        return relaxer.core(relaxer.everything, quickly=quickly)
    ruling, blamed = game.ruling(), relaxer.everything
    for demand in reversed(relaxer.demands):
        trial = Game.opening(game.deal, game.setup, relaxer.everything - blamed | {demand})
        trial.play_all(ruling.cards)
        if trial.status == "lost" and same_reason(trial.ruling(), ruling):
            blamed -= {demand}
    return relaxer.shrink(blamed, quickly=quickly)


def worth_arguing(core: Demands) -> bool:
    """Whether a short argument is likely. A token is part of its task."""
    return sum(demand.kind != "token" for demand in core) <= 3


def argued_core(relaxer: Relaxer, core: Demands) -> tuple[Demands, list[Told]]:
    """`core` with its argument. If it has none, another that has one and is no larger.

    Failing that, the argument may lean on demands beyond the core, which often shorten it. The
    last resort is the pinch.
    """
    deal, clock, everything = relaxer.deal, relaxer.clock, relaxer.everything
    steps = ruled_lost(relaxer.solver.game)
    if steps := steps or argue(deal, clock, everything - core, quickly=not worth_arguing(core)):
        return core, steps
    for other in islice(_alternatives(relaxer, core), OTHER_TRIES):
        if steps := argue(deal, clock, everything - other):
            return other, steps
    tokens = {Demand("token", each.number) for each in core if each.kind == "task"}
    for kept in dict.fromkeys([core | tokens & everything, everything]):
        if kept != core and (steps := argue(deal, clock, everything - kept, quickly=True)):
            return core, steps
    return core, argue_by_search(deal, clock, everything - core) if kernel_present() else []


def _alternatives(relaxer: Relaxer, core: Demands) -> Iterator[Demands]:
    seen = {core}
    for clash in _clashes_beside(relaxer, core):
        other = relaxer.shrink(clash, quickly=True)
        small = len(other) <= len(core) and worth_arguing(other)
        if other not in seen and small and relaxer.minimal(other):
            seen.add(other)
            yield other


def _clashes_beside(relaxer: Relaxer, core: Demands) -> Iterator[Demands]:
    # Any other core lacks a member of this one.
    with suppress(OutOfTime):
        for demand in sorted(core):
            rest = relaxer.everything - {demand}
            if (clash := relaxer.clash(rest, quickly=True)) is not None:
                yield from relaxer.small_clashes(rest)
                yield clash
