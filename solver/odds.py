"""A deal of which something is not known: how many of the deals that fit it can be won?"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from typing import TypeVar

from crew.model.answers import SAMPLES, Fillings, Odds, Result, Verdict
from crew.model.deal import Deal
from crew.model.hidden.knowledge import Completion, Knowledge, knowledge_of
from crew.model.hidden.ruling import shared_ruling
from crew.solver.clock import Clock
from crew.solver.draws import Luck
from crew.solver.engines.choice import Engine
from crew.solver.problem import stated_question, with_signal
from crew.solver.solver import Solver

T = TypeVar("T")

# The most seconds for a completion's first try, so that a hard one cannot use up the others' time.
FIRST_TRY = 0.5
_DECIDED: dict[str, Verdict] = {"won": "winnable", "lost": "unwinnable"}


def sample_of(fits: Knowledge, samples: int | None, seed: int) -> tuple[int, Iterator[Completion]]:
    """Its size and its deals. If each is to have a draw of its own, a deal may come again."""
    size = samples or SAMPLES
    if fits.known.draw_open:
        return size, islice(cycle(fits.sample(size, seed)), size)
    return min(size, fits.count), fits.sample(size, seed)


def ask_each(
    fits: Knowledge,
    samples: int | None,
    seed: int,
    clock: Clock,
    ask: Callable[[Deal, Luck | None, Clock], T | None],
) -> list[T | None]:
    """An answer for each sampled completion. None is one that the time limit left open."""
    size, chosen = sample_of(fits, samples, seed)
    answers: list[T | None] = [None] * size
    hard: list[tuple[int, Deal, Luck | None]] = []
    for number, completion in enumerate(chosen):
        if not clock.sampling:
            break
        full = fits.deal(completion)
        luck = Luck(full, seed, number) if full.draw_open else None
        answers[number] = ask(full, luck, Clock(min(FIRST_TRY, clock.left)))
        hard += [(number, full, luck)] * (answers[number] is None)
    for number, full, luck in hard:
        if clock.left:
            answers[number] = ask(full, luck, Clock(clock.left))
    return answers


def odds_of(fits: Knowledge, wins: Sequence[bool | None]) -> Odds:
    undecided = wins.count(None)
    return Odds(
        won=wins.count(True),
        sampled=len(wins) - undecided,
        undecided=undecided,
        completions=fits.count,
        drawn=fits.known.draw_open and fits.count > 1,
    )


def wins_with(solver: Solver, luck: Luck) -> bool | None:
    """Whether the solver's deal can be won with that draw. Only a count rests on it."""
    questions = list(luck.questions(stated_question(solver.deal)))
    if solver.deal.distress is True:
        questions += [with_signal(solver.problem, each) for each in questions[:1]]
    for question in questions:
        if (outcome := solver.claim(question)) is not False:
            return None if outcome is None else True
    return False


def sampled_result(
    fits: Knowledge, samples: int | None, seed: int, clock: Clock, engine: Engine
) -> Result:
    deal, engines, lost = fits.known, Counter[str](), set[Deal]()
    ruling = shared_ruling(fits) if deal.begun else None

    def winnable(full: Deal, luck: Luck | None, clock: Clock) -> bool | None:
        solver = Solver(full, clock, engine)
        decision = solver.decide()
        engines[decision.engine] += 1
        if decision.verdict == "unwinnable" and fits.count <= (samples or SAMPLES):
            lost.add(full)  # with any draw
        if luck and decision.win and decision.engine != "referee":
            return wins_with(solver, luck)
        return None if decision.verdict == "unknown" else bool(decision.win)

    odds = odds_of(fits, ask_each(fits, samples, seed, clock, winnable))
    decided = _DECIDED.get(ruling.status) if ruling else None
    verdict: Verdict = "unwinnable" if len(lost) == fits.count else "unknown"
    if odds.exact and odds.won == odds.sampled:
        verdict = "winnable"
    # The referee settles a completion that is lost already, but not the deal.
    del engines["referee"]
    usual = max(engines, key=engines.__getitem__, default="search" if engine == "auto" else engine)
    return Result(
        verdict=decided or verdict,
        engine="referee" if decided else str(usual),
        seconds=clock.elapsed,
        id=deal.id,
        depends_on_draw=deal.draw_open and not decided,
        ruling=ruling,
        odds=odds,
    )


def winning_fillings(deal: Deal, clock: Clock) -> Fillings:
    """For a deal with every card known: what its `unstated` tasks may be, for a win.

    If there are more ways to fill them in than a sample has, one that wins stands for all. There
    are none if the time runs out, since a part of them would pass for the whole.
    """
    if not deal.unstated or not (win := Solver(deal, clock).decide().win):
        return ()
    fits, found = knowledge_of(deal), {win.setup.tasks}
    for index in range(fits.count if fits.count <= SAMPLES else 0):
        verdict = Solver(full := fits.deal(fits[index]), clock).decide().verdict
        if verdict == "unknown":
            return ()
        found |= {full.tasks} if verdict == "winnable" else set()
    return tuple(sorted(found, key=lambda tasks: [(t.owner, t.prediction) for t in tasks]))
