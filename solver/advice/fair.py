"""Judges each card of a game by what its player could see.

Where the record does not say what that was, the card is judged in each of the deals that fit it.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import compress, islice
from math import inf, sqrt
from typing import NamedTuple

from crew.model.cards import DECK, INDEX, Card
from crew.model.deal import Deal
from crew.model.hidden.knowledge import knowledge_of
from crew.model.hidden.view import view_of
from crew.model.position import seated
from crew.solver.advice.adviser import Adviser, Weighing
from crew.solver.advice.answers import FairCard, Judgement
from crew.solver.advice.shares import settle
from crew.solver.advice.trial import Work

# A card is a mistake only if another keeps this much more of the completions winnable.
CLEAR_GAP = 0.1
DEALS = 96  # of those that fit the record
# A card is judged from so many different views at most. One that is no suspect is left out if its
# player may have had more than the fewer.
MOST_VIEWS, FEW_VIEWS = 12, 4
# For the search of one completion, before the later cards have had their turn.
FIRST_NODES = 100_000
LOSSES = 8  # that are looked into for the reason of a mistake


class _Sight(NamedTuple):
    """The card's alternatives from one view, which its player had in so many `deals`."""

    deals: int
    weighing: Weighing
    mistake_from: float  # how many completions make a clear gap
    whole: bool
    deal: Callable[[int], Deal]  # a completion, by its number


def judge_fairly(
    deal: Deal, cards: Sequence[Card], suspects: Mapping[Card, float], work: Work
) -> tuple[FairCard, ...]:
    """Those of `cards` that can be judged in time. `suspects` lost the game, each in some share."""
    fits = knowledge_of(deal) if deal.hidden or deal.unstated else None
    deals = [fits.deal(each) for each in fits.sample(DEALS, work.seed)] if fits else [deal]
    players = [{card: seat for trick in seated(each) for seat, card in trick} for each in deals]
    views = {}
    # The suspects matter most, and then the late cards, which are also the quickest.
    for card in sorted(cards, key=lambda c: (-suspects.get(c, 0), -deal.played.index(c))):
        most = MOST_VIEWS if card in suspects else FEW_VIEWS + 1
        seen = _views(deals, players, card, most) if work.clock.left else None
        if seen and (card in suspects or len(seen) <= FEW_VIEWS):
            views[card] = seen
    sights = _seen({card: views.pop(card) for card in suspects if card in views}, work)
    # A suspect's judgement is the answer, so the other cards get only the time that it leaves.
    _decide(sights, work)
    for card in sorted(views, key=lambda card: len(views[card])):
        if not (found := _seen({card: views[card]}, work)):
            break
        sights |= found
    _decide(sights, work)
    settle([s.weighing.shares for each in sights.values() for s in each], work.clock, inf)
    judged = (_judged(deal, card, found, suspects.get(card, 0)) for card, found in sights.items())
    return tuple(sorted(filter(None, judged), key=lambda each: each.index))


def _seen(views: Mapping[Card, Counter[tuple[int, Deal]]], work: Work) -> dict[Card, list[_Sight]]:
    """Those cards for all of whose views there is time, with a first search of each."""
    sights = {card: list(_sights(seen, work)) for card, seen in views.items()}
    sights = {card: found for card, found in sights.items() if len(found) == len(views[card])}
    settle([s.weighing.shares for each in sights.values() for s in each], work.clock, FIRST_NODES)
    return sights


def _decide(sights: Mapping[Card, Sequence[_Sight]], work: Work) -> None:
    """Searches on, for as long as a judgement hangs on what is undecided."""
    while work.clock.left:
        doubtful = [
            each.weighing.shares
            for card, found in sights.items()
            for each in found
            if _is_mistake(INDEX[card], each) is None
        ]
        if not doubtful:
            return
        for shares in doubtful:
            shares.deepen(work.clock)


def _views(
    deals: Sequence[Deal], players: Sequence[Mapping[Card, int]], card: Card, most: int
) -> Counter[tuple[int, Deal]]:
    """Who played `card` and what they saw, in as many of `deals` as give at `most` so many."""
    found = Counter[tuple[int, Deal]]()
    known: dict[object, Deal] = {}
    for deal, seats in zip(deals, players, strict=True):
        seat, index = seats[card], deal.played.index(card)
        hand = deal.hands[deal.commander if seat == deal.jarvis else seat]
        # All that a view is made of, which is quicker to compare than to make.
        key = (seat, hand, deal.played[:index], deal.tasks, deal.distress, deal.draws)
        if deal.covers or key not in known:
            known[key] = view_of(deal.before(index), seat)
        if len(found) == most and (seat, known[key]) not in found:
            break
        found[seat, known[key]] += 1
    return found


def _sights(views: Counter[tuple[int, Deal]], work: Work) -> Iterator[_Sight]:
    """Until the time runs out, since a sample that is cut short could judge otherwise."""
    for (seat, view), deals in views.most_common():
        if not work.clock.left:
            return
        adviser = Adviser(view, seat, work)
        weighing, trial = adviser.card_weighing(part=1), adviser.trial
        if trial.size < trial.planned:
            return
        yield _Sight(deals, weighing, CLEAR_GAP * sum(trial.alive()), trial.whole, trial.deal)


def _judged(deal: Deal, card: Card, sights: Sequence[_Sight], lost: float) -> FairCard | None:
    mistakes = [_is_mistake(INDEX[card], each) for each in sights]
    # It is no fair share if each number counts alike, so a blank must make no difference.
    if None in mistakes or (deal.unstated and len(set(mistakes)) > 1):
        return None
    pairs = list(zip(sights, mistakes, strict=True))
    part = sum([each.deals for each, mistake in pairs if mistake]) / sum([s.deals for s in sights])
    judgement: Judgement = "mistake" if part >= 0.5 else "bad-luck" if lost >= 0.5 else "sound"
    weighed = next(each for each, mistake in pairs if mistake == (part >= 0.5)).weighing.ranked()
    played = next(each for each in weighed if each.move == INDEX[card])
    best = max([played, *weighed], key=lambda each: each.share or 0)
    if played.share is None or best.share is None:
        return None
    blamed = next((each for each, mistake in pairs if mistake), None)
    return FairCard(
        index=deal.played.index(card),
        share=played.share,
        best=DECK[best.move],
        best_share=best.share,
        judgement=judgement,
        mistake_share=part,
        views=len(sights),
        losses=tuple(islice(_losses(INDEX[card], blamed), LOSSES)) if blamed else (),
    )


def _losses(move: int, sight: _Sight) -> Iterator[tuple[Deal, tuple[Card, ...]]]:
    winnable = sight.weighing.shares.winnable
    for number, wins in enumerate(zip(*winnable.values(), strict=True)):
        if None not in wins and any(wins) and not winnable[move][number]:
            yield sight.deal(number), tuple(DECK[card] for card in compress(winnable, wins))


def _is_mistake(move: int, sight: _Sight) -> bool | None:
    """None if that hangs on completions that are undecided."""
    others = [other for other in sight.weighing.shares.winnable if other != move]
    surely, maybe = (
        any(_clearly_better(other, move, sight, open_won) for other in others)
        for open_won in (False, True)
    )
    return surely if surely == maybe else None


def _clearly_better(other: int, move: int, sight: _Sight, open_won: bool) -> bool:
    """With all that is undecided going the way of the `other` card if `open_won`, or else against.

    In a sample, the gap must also be twice its standard error (a sign test). And the adviser's own
    choice is no mistake, since with hidden hands it may well do better.
    """
    weighing = sight.weighing
    theirs = [open_won if won is None else won for won in weighing.shares.winnable[other]]
    own = [not open_won if won is None else won for won in weighing.shares.winnable[move]]
    pairs = Counter(zip(theirs, own, strict=True))
    gained, given_up = pairs[True, False], pairs[False, True]
    noise = 0 if sight.whole else 2 * sqrt(gained + given_up)
    scores = [
        weighing.score(m, sum(wins) / len(wins)) for m, wins in ((other, theirs), (move, own))
    ]
    return gained - given_up >= max(sight.mistake_from, noise, 1) and scores[0] > scores[1]
