"""The line that comes nearest to meeting a core.

One member of the core is eased until the search finds a line, and its failure is then put off for
as long as it can be. The referee judges each line, and the nearest is kept.
"""

from collections.abc import Iterator
from dataclasses import replace

from crew.model.answers import Ruling
from crew.model.cards import DECK
from crew.model.game import Game
from crew.model.language.message import say, together
from crew.model.language.render import Sentence
from crew.model.missions.objectives import Demand, Goal
from crew.model.setup import Setup
from crew.solver.analysis.answers import NearestMiss
from crew.solver.analysis.why.cores import Demands, Relaxer
from crew.solver.analysis.why.easing import WHOLLY, Easing, eased, easings
from crew.solver.analysis.why.trial import Try, tried
from crew.solver.engines.choice import Effort, kernel_present
from crew.solver.problem import compile_deal
from crew.solver.solver import Solver, claimed_setup

SKETCH = Effort(20_000)
MEMBERS = 6  # of a large core, the ones that are eased


def nearest_miss(relaxer: Relaxer, core: Demands, *, briefly: bool = False) -> NearestMiss | None:
    """With no time left, the cards are played on unsearched. None if no set-up is legal.

    `briefly` eases only the most promising member, for a miss that only illustrates an argument.
    """
    game = relaxer.solver.game
    if game and game.status == "lost":
        trials = [tried(relaxer.deal, frozenset(), game.setup, game.played)]
    else:
        trials = list(_trials(relaxer, core, 1 if briefly else MEMBERS))
    if not trials:
        return None
    nearness, best = max(trials, key=lambda trial: trial.nearness)
    ruling = best.ruling() if nearness.ended else _dead_end(best)
    line = best.line if nearness.ended or not ruling.on_table else (*best.line, ruling.on_table)
    reason = Sentence(together(ruling.reason))
    return NearestMiss(setup=best.setup, line=line, reason=reason, ruling=ruling)


def _dead_end(game: Game) -> Ruling:
    """Mission 12's trick 1 has no ending. A stated draw shows that when a player has no card."""
    if game.draw_open:
        return replace(game.ruling(), reason=Sentence(say("miss.no-draw")))
    while legal := game.legal_moves():
        game.play(legal[0])
    return game.ruling()


def _trials(relaxer: Relaxer, core: Demands, most: int) -> Iterator[Try]:
    deal, waived = relaxer.deal, relaxer.everything - core
    # Finding the core has left a win of all but each member.
    known = {
        member: tried(deal, waived, win.setup, win.played)
        for member in sorted(core)
        if (win := relaxer.known_win(core - {member}))
    }
    yield from known.values()
    if not known and (setup := _any_setup(relaxer)):
        yield tried(deal, waived, setup, deal.played)
    # SAT would take too long over so many questions.
    if kernel_present():
        members = sorted(known, key=lambda member: known[member].nearness, reverse=True)
        for member in (members or sorted(core))[:most]:
            yield from _Pursuit(relaxer, core, member).trials()


class _Pursuit:
    """Looks for lines in which `member` is the one that fails."""

    def __init__(self, relaxer: Relaxer, core: Demands, member: Demand) -> None:
        self._solver, self._deal, self._member = relaxer.solver, relaxer.deal, member
        self._outside = relaxer.everything - core

    def trials(self) -> Iterator[Try]:
        problem = self._solver.problem
        own = [goal for goal in (*problem.duties, *problem.goals) if goal.demand == self._member]
        # The demands outside the core are met, or else last as long as it does, or else lapse.
        for outside in ("met", "unbroken", "waived") if self._outside else ("met",):
            agreed = False
            for easing in easings(own):
                trials = list(self._ever_later(easing, outside))
                yield from trials
                agreed |= any(trial.nearness.agreed for trial in trials)
                if trials:
                    break
            if agreed:
                return

    def _ever_later(self, easing: Easing, outside: str) -> Iterator[Try]:
        survived = len(self._deal.played) // self._deal.seats
        if not (trial := self._trial(easing, outside, survived)):
            return
        yield trial
        survived = max(survived, trial.nearness.tricks - 1) if trial.nearness.agreed else survived
        too_many = self._deal.tricks
        while too_many - survived > 1:
            tricks = (survived + too_many + 1) // 2
            if trial := self._trial(easing, outside, tricks):
                yield trial
                survived = tricks
            else:
                too_many = tricks

    def _trial(self, easing: Easing, outside: str, tricks: int) -> Try | None:
        deal, solver = self._deal, self._solver
        if not solver.clock.left:
            return None
        problem = compile_deal(deal, self._outside) if outside == "waived" else solver.problem

        def changed(goal: Goal) -> Goal:
            if goal.demand == self._member:
                return eased(goal, easing, tricks, problem)
            if outside == "unbroken" and goal.demand in self._outside:
                whole = goal.demand.kind == "token"  # an order asks only not to be broken
                return goal if whole else eased(goal, WHOLLY, tricks + 1, problem)
            return goal

        options = (o._replace(goals=tuple(map(changed, o.goals))) for o in problem.options)
        sketched = problem._replace(
            duties=tuple(map(changed, problem.duties)),
            goals=tuple(map(changed, problem.goals)),
            options=tuple(options),
        )
        if not (win := solver.sketch(sketched, SKETCH)):
            return None
        cards = max(deal.played, tuple(DECK[card] for card in win.cards), key=len)
        return tried(deal, self._outside, claimed_setup(deal, problem, win), cards)


def _any_setup(relaxer: Relaxer) -> Setup | None:
    if game := relaxer.solver.game:
        return game.setup
    # With nothing demanded this is no search, so it may run after the time is up.
    win = Solver(relaxer.deal).decide(waived=relaxer.everything).win
    return win.setup if win else None
