"""Judges each card of a game by what its player could see.

Where the record does not say what that was, the card is judged in each of the deals that fit it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress, islice, takewhile
from math import inf, sqrt

from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.hidden.knowledge import knowledge_of
from crew.model.hidden.view import view_of
from crew.model.position import seated
from crew.solver.advice.adviser import Adviser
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


class _Sight:
    """The card's alternatives from one view, which its player had in so many `deals`."""

    def __init__(self, view: Deal, seat: int, deals: int, work: Work) -> None:
        self.deals, self._adviser = deals, Adviser(view, seat, work)
        self.trial, plays = self._adviser.trial, self._adviser.plays()
        self.cards, self.shares = list(plays), self.trial.search([*plays.values()], part=1)
        self.winnable = dict(zip(plays, self.shares.winnable, strict=True))
        # How many completions make a clear gap.
        self.mistake_from = CLEAR_GAP * sum(self.trial.alive())

    @cached_property
    def advised(self) -> list[Card] | None:
        """The adviser's order, which few cards come to need. None if the time ran out."""
        adviser = self._adviser
        if not adviser.work.clock.left:
            return None
        # With a trial of its own, since one that the clock cuts short would shorten this one too.
        again = Adviser(adviser.view, adviser.seat, adviser.work, thorough=False)
        cards = [each.move for each in again.cards(part=1)]
        return cards if again.trial.size == again.trial.planned else None

    def share(self, card: Card) -> float | None:
        return self.shares.share(self.cards.index(card))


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
    settle([s.shares for each in sights.values() for s in each], work.clock, inf)
    judged = (_judged(deal, card, found, suspects.get(card, 0)) for card, found in sights.items())
    return tuple(sorted(filter(None, judged), key=lambda each: each.index))


def _seen(views: Mapping[Card, Counter[tuple[int, Deal]]], work: Work) -> dict[Card, list[_Sight]]:
    """Those cards for all of whose views there is time, with a first search of each."""
    sights = {card: list(_sights(seen, work)) for card, seen in views.items()}
    sights = {card: found for card, found in sights.items() if len(found) == len(views[card])}
    settle([s.shares for each in sights.values() for s in each], work.clock, FIRST_NODES)
    return sights


def _decide(sights: Mapping[Card, Sequence[_Sight]], work: Work) -> None:
    """Searches on, for as long as a judgement hangs on what is undecided."""
    while work.clock.left:
        doubtful = [
            each.shares
            for card, found in sights.items()
            for each in found
            if _is_mistake(card, each) is None and each.shares.undecided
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
        sight = _Sight(view, seat, deals, work)
        if sight.trial.size < sight.trial.planned:
            return
        yield sight


def _judged(deal: Deal, card: Card, sights: Sequence[_Sight], lost: float) -> FairCard | None:
    mistakes = [_is_mistake(card, each) for each in sights]
    # It is no fair share if each number counts alike, so a blank must make no difference.
    if None in mistakes or (deal.unstated and len(set(mistakes)) > 1):
        return None
    pairs = list(zip(sights, mistakes, strict=True))
    part = sum([each.deals for each, mistake in pairs if mistake]) / sum([s.deals for s in sights])
    judgement: Judgement = "mistake" if part >= 0.5 else "bad-luck" if lost >= 0.5 else "sound"
    sight = next(each for each, mistake in pairs if mistake == (part >= 0.5))
    ranked = sight.advised if part >= 0.5 else None
    best = max([card, *(ranked or sight.cards)], key=lambda each: sight.share(each) or 0)
    if (share := sight.share(card)) is None or (best_share := sight.share(best)) is None:
        return None
    blamed = next((each for each, mistake in pairs if mistake), None)
    return FairCard(
        index=deal.played.index(card),
        share=share,
        best=best,
        best_share=best_share,
        judgement=judgement,
        mistake_share=part,
        views=len(sights),
        losses=tuple(islice(_losses(card, blamed), LOSSES)) if blamed else (),
    )


def _losses(card: Card, sight: _Sight) -> Iterator[tuple[Deal, tuple[Card, ...]]]:
    winnable = sight.winnable
    for number, wins in enumerate(zip(*winnable.values(), strict=True)):
        if None not in wins and any(wins) and not winnable[card][number]:
            yield sight.trial.deal(number), tuple(compress(winnable, wins))


def _is_mistake(card: Card, sight: _Sight) -> bool | None:
    """None if that hangs on what is undecided.

    A card that the adviser prefers is no mistake, since with hidden hands it may well do better.
    """
    surely, maybe = (
        [other for other in sight.cards if _clearly_better(other, card, sight, open_won)]
        for open_won in (False, True)
    )
    if not (maybe := [other for other in maybe if other != card]):
        return False
    if not (advised := sight.advised):
        return None
    ahead = set(takewhile(card.__ne__, advised))
    return True if ahead & {*surely} else None if ahead & {*maybe} else False


def _clearly_better(other: Card, card: Card, sight: _Sight, open_won: bool) -> bool:
    """With all that is undecided going the way of the `other` card if `open_won`, or else against.

    In a sample, the gap must also be twice its standard error (a sign test).
    """
    theirs = [open_won if won is None else won for won in sight.winnable[other]]
    own = [not open_won if won is None else won for won in sight.winnable[card]]
    pairs = Counter(zip(theirs, own, strict=True))
    gained, given_up = pairs[True, False], pairs[False, True]
    noise = 0 if sight.trial.whole else 2 * sqrt(gained + given_up)
    return gained - given_up >= max(sight.mistake_from, noise, 1)
