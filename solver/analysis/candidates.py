"""The review of a game that is remembered in part: what lost it in each deal that fits."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from crew.model.answers import Odds
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.hidden.knowledge import knowledge_of
from crew.model.hidden.ruling import shared_ruling
from crew.model.language.render import Sentence
from crew.model.referee.setup import expect_set_up
from crew.solver.analysis.answers import Candidate, Outcome, Review
from crew.solver.analysis.blunder import Reasons, explain_blunder
from crew.solver.clock import Clock
from crew.solver.draws import Luck
from crew.solver.odds import ask_each, odds_of, winning_fillings, wins_with
from crew.solver.solver import Solver


def review_completions(
    deal: Deal,
    samples: int | None,
    seed: int,
    clock: Clock,
    explain: bool,
    review: Callable[[Deal, Clock, bool], Review],
) -> Review:
    """`review` takes a full deal, and whether to find no more than its outcome and blunder."""
    fits = knowledge_of(expect_set_up(deal))
    ruling = shared_ruling(fits)
    if fits.count == 1:
        only = review(fits.deal(fits[0]), clock, False)
        return replace(only, ruling=ruling, odds=odds_of(fits, [_alive(only)]))

    def briefly(full: Deal, luck: Luck | None, clock: Clock) -> Review | None:
        found = review(full, clock, True)
        if luck and found.outcome == "winnable":
            won = wins_with(Solver(full, clock), luck)
            return None if won is None else found if won else replace(found, outcome="draw")
        return None if found.outcome == "unknown" else found

    wins_if = winning_fillings(fits.whole, clock) if fits.whole else ()
    answers = ask_each(fits, samples, seed, clock, briefly)
    odds = odds_of(fits, [_alive(each) if each else None for each in answers])
    doubtful = Review(outcome="unknown", blunder=None, result=None, ruling=ruling, odds=odds)
    if ruling.status == "won":
        return replace(doubtful, outcome="won")
    reviews = [each for each in answers if each]
    candidates = _candidates(reviews)
    # A blunder is judged without mission 12's draw, so no sample of draws makes it less sure.
    if len(candidates) != 1 or not (odds.exact or (candidates[0].card and _all_tried(odds))):
        return replace(doubtful, candidates=candidates, wins_if=wins_if)
    blunders = [each.blunder for each in reviews if each.blunder]
    if not blunders:
        return replace(doubtful, outcome=candidates[0].outcome)
    instead = tuple(c for c in blunders[0].instead if all(c in each.instead for each in blunders))
    why = _shared_reasons(reviews, clock) if explain else ()
    return replace(
        doubtful, outcome="blunder", blunder=replace(blunders[0], instead=instead, why=why)
    )


def _all_tried(odds: Odds) -> bool:
    return odds.sampled >= odds.completions and not odds.undecided


def _alive(found: Review) -> bool | None:
    return None if found.outcome == "unknown" else found.outcome in ("won", "winnable")


def _candidates(reviews: Sequence[Review]) -> tuple[Candidate, ...]:
    """The likeliest player first, or other cause; then their likeliest trick, and card."""
    counts = Counter(
        (each.outcome, b.seat, b.trick, b.card)
        if (b := each.blunder)
        else (each.outcome, None, None, None)
        for each in reviews
    )

    def order(found: tuple[Outcome, int | None, int | None, Card | None]) -> list[object]:
        outcome, seat, trick, card = found
        alike = [
            sum([n for key, n in counts.items() if key[:at] == found[:at]]) for at in (2, 3, 4)
        ]
        return [-alike[0], outcome, seat, -alike[1], trick, -alike[2], card]

    return tuple(
        Candidate(
            outcome=key[0], seat=key[1], trick=key[2], card=key[3], share=counts[key] / len(reviews)
        )
        for key in sorted(counts, key=order)
    )


def _shared_reasons(reviews: Sequence[Review], clock: Clock) -> tuple[Sentence, ...]:
    """An argument is kept whole or not at all."""
    shared: Reasons | None = None
    for each in reviews:
        if not clock.left or shared == ((), ()):
            return ()
        assert each.start
        assert each.blunder
        why = explain_blunder(each.start, each.blunder, clock)
        pairs = zip(why, shared or why, strict=True)
        shared = Reasons(*(own if own == others else () for own, others in pairs))
    return shared.first + shared.rest if shared else ()
