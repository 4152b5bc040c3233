"""The review of a game that is remembered in part: what lost it in each deal that fits."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from crew.model.deal import Deal
from crew.model.hidden.completions import Completions
from crew.model.hidden.ruling import shared_ruling
from crew.model.referee.setup import stated_setup
from crew.solver.analysis.answers import Blunder, Candidate, Review
from crew.solver.analysis.blunder import explain_blunder
from crew.solver.clock import Clock
from crew.solver.odds import ask_each, odds_of


def review_completions(
    deal: Deal,
    samples: int | None,
    seed: int,
    clock: Clock,
    explain: bool,
    review: Callable[[Deal, Clock, bool], Review],
) -> Review:
    """`review` takes a full deal, and whether to find no more than its outcome and blunder."""
    stated_setup(deal)
    fits = Completions(deal)
    ruling = shared_ruling(fits)
    if fits.count == 1:
        only = review(fits.deal(fits[0]), clock, False)
        return replace(only, ruling=ruling, odds=odds_of(fits, [_alive(only)]))

    def briefly(full: Deal, clock: Clock) -> Review | None:
        found = review(full, clock, True)
        return None if found.outcome == "unknown" else found

    answers = ask_each(fits, samples, seed, clock, briefly)
    odds = odds_of(fits, [_alive(each) if each else None for each in answers])
    doubtful = Review(outcome="unknown", blunder=None, result=None, ruling=ruling, odds=odds)
    if ruling.status == "won":
        return replace(doubtful, outcome="won")
    reviews = [each for each in answers if each]
    candidates = _candidates(reviews)
    if not odds.exact or len(candidates) > 1 or (candidates[0].card and candidates[0].seat is None):
        return replace(doubtful, candidates=candidates)
    blunders = [each.blunder for each in reviews if each.blunder]
    if not blunders:
        return replace(doubtful, outcome=candidates[0].outcome)
    instead = tuple(c for c in blunders[0].instead if all(c in each.instead for each in blunders))
    why = _shared_reasons(reviews, clock) if explain else ()
    return replace(
        doubtful, outcome="blunder", blunder=replace(blunders[0], instead=instead, why=why)
    )


def _alive(found: Review) -> bool | None:
    return None if found.outcome == "unknown" else found.outcome in ("won", "winnable")


def _candidates(reviews: Sequence[Review]) -> tuple[Candidate, ...]:
    """The likeliest first."""
    groups = defaultdict[object, list[Review]](list)
    for each in reviews:
        groups[each.outcome, each.blunder and each.blunder.card].append(each)
    found = []
    for group in groups.values():
        blunder: Blunder | None = group[0].blunder
        seats = {each.blunder.seat for each in group if each.blunder}
        found.append(
            Candidate(
                outcome=group[0].outcome,
                card=blunder.card if blunder else None,
                trick=blunder.trick if blunder else None,
                seat=seats.pop() if len(seats) == 1 else None,
                share=len(group) / len(reviews),
            )
        )
    found.sort(key=lambda each: (-each.share, each.trick or 0, each.card or "", each.outcome))
    return tuple(found)


def _shared_reasons(reviews: Sequence[Review], clock: Clock) -> tuple[str, ...]:
    """The first sentence stands alone, but the rest is one argument, so it is kept whole or not."""
    shared: tuple[str, ...] | None = None
    for each in reviews:
        if not clock.left or shared == ():
            return ()
        assert each.start
        assert each.blunder
        why = explain_blunder(each.start, each.blunder, clock)
        if shared is None:
            shared = why
        elif why != shared:
            shared = why[:1] if why[:1] == shared[:1] else ()
    return shared or ()
