"""Judges each card of a game by what its player could see."""

from collections.abc import Iterator, Sequence
from math import sqrt

from crew.model.answers import Ruling
from crew.model.cards import DECK, Card
from crew.model.deal import Deal
from crew.model.hidden.completions import Completions
from crew.model.hidden.view import view_of
from crew.solver.advice.adviser import Adviser, Weighed, Work
from crew.solver.advice.answers import FairCard, Judgement

# A card is a mistake only if another keeps this much more of the completions winnable.
CLEAR_GAP = 0.1


def judge_fairly(
    deal: Deal, ruling: Ruling, blunder: Card | None, work: Work, only: int | None = None
) -> tuple[FairCard, ...]:
    """Every card, or `only` the one at that index.

    Leaves out the cards of piles and of unknown hands, and any past the time limit.
    """
    seats = set(range(deal.seats))
    if deal.hidden:
        fitting = Completions(deal)
        deal = fitting.deal(fitting[0]) if fitting.count == 1 else fitting.known
        # A view from an unknown hand can take too long to count. JARVIS's is the commander's.
        seats = {seat for seat in seats if seat == deal.jarvis or fitting.knows_hand(seat)}
    # The end of the game may tell which cards a player had all along.
    views = [view_of(deal, seat) for seat in range(deal.seats)] if deal.hidden else None
    turns = [
        (at, seat) for at, seat in _turns(deal, ruling) if only in (None, at) and seat in seats
    ]
    judged = []
    # The blunder matters most, and then the late cards, which are also the quickest.
    for index, seat in sorted(turns, key=lambda t: (deal.played[t[0]] != blunder, -t[0])):
        card = deal.played[index]
        adviser = Adviser((views[seat] if views else deal).before(index), seat, work)
        if not work.clock.left or not adviser.fitting.knows_hand(seat):
            continue
        weighed = adviser.cards()
        if work.clock.left:  # or else the shares count questions that were never asked
            judged.append(_judged(index, card, weighed, adviser.trial.exact, card == blunder))
    return tuple(sorted(judged, key=lambda each: each.index))


def _turns(deal: Deal, ruling: Ruling) -> Iterator[tuple[int, int]]:
    """The index and the seat of each card that is not in a pile."""
    leaders = [deal.commander, *(trick.winner for trick in ruling.tricks)]
    piles = {pile.trick - 1 for pile in deal.piles}
    for index in range(len(ruling.cards)):
        trick, turn = divmod(index, deal.seats)
        if trick not in piles:
            yield index, (leaders[trick] + turn) % deal.seats


def _judged(
    index: int, card: Card, weighed: Sequence[Weighed], exact: bool, lost: bool
) -> FairCard:
    played = next(each for each in weighed if DECK[each.move] == card)
    best = max([played, *weighed], key=lambda each: each.share or 0)
    judgement: Judgement = "bad-luck" if lost else "sound"
    # The adviser's own choice is no mistake: with hidden hands it may well do better.
    if weighed.index(best) < weighed.index(played) and _clearly_better(best, played, exact):
        judgement = "mistake"
    return FairCard(
        index=index,
        share=played.share or 0,
        best=DECK[best.move],
        best_share=best.share or 0,
        judgement=judgement,
    )


def _clearly_better(best: Weighed, played: Weighed, exact: bool) -> bool:
    """In a sample, the gap must also be twice its standard error (a sign test)."""
    pairs = list(zip(best.winnable or (), played.winnable or (), strict=True))
    gained, given_up = pairs.count((True, False)), pairs.count((False, True))
    noise = 0 if exact else 2 * sqrt(gained + given_up)
    return gained - given_up >= max(CLEAR_GAP * len(pairs), noise)
