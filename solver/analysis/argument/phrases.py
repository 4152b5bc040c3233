"""Finds the clause for a ban: that no trick can, or may, pass a test."""

from crew.model.cards import ALL_CARDS, CardSet
from crew.model.missions.objectives import Tricks
from crew.solver.analysis.argument.clauses.claims import (
    CannotWin,
    CannotWinTrick,
    Claim,
    MayNotWin,
    MustFallIn,
    MustWinTricks,
    NoSuchTrick,
    Recall,
    Supposed,
    WinsAll,
    WinsNothing,
)
from crew.solver.analysis.argument.clauses.table import Excused, Said
from crew.solver.analysis.argument.facts import Fact
from crew.solver.analysis.argument.findings import anchor_of, limits
from crew.solver.analysis.argument.view import View


def denial(view: View, test: Tricks) -> Claim:
    """That no trick ahead passes `test`. A clause that left a part of it out would say too much."""
    card, winners = anchor_of(test), test.winners & view.everybody
    tricks = test.among & view.ahead if view.ahead & ~test.among else 0
    means = 0 if test.winning == ALL_CARDS else test.winning
    rest = limits(test) - {"winners", "among", "winning"}
    if not (winners and test.among & view.ahead):
        return NoSuchTrick()
    if card and not rest and winners >> view.holder.get(card, 0) & 1:
        return CannotWinTrick(card, tricks)
    by_card = rest == {"contains"} and test.contains == (card,)
    if by_card or (rest == {"beaten"} and test.beaten == card and not test.winning & card):
        return CannotWin(winners, card, tricks, means)
    if rest:
        return NoSuchTrick(means if means.bit_count() == 1 else 0)
    if tricks:
        return CannotWin(winners, 0, tricks, means)
    if not means and (keeper := view.everybody - winners).bit_count() == 1:
        return WinsAll(keeper, view.now > 1)
    again = any(view.won[seat] for seat in view.seats if winners >> seat & 1)
    return WinsNothing(winners, means, again)


def recall(view: View, test: Tricks, fact: Fact, card: CardSet = 0) -> Said:
    """Names a ban again, as far as it is about `card`."""
    source, tricks = fact.source, test.among & view.ahead
    if not source.size and tricks != view.ahead:
        allowed = view.everybody & ~test.winners
        if limits(test) <= {"winners", "among"}:
            one = allowed.bit_count() == 1
            return Recall(
                MustWinTricks(allowed, tricks)
                if one
                else MayNotWin(view.everybody - allowed, tricks)
            )
        if card and limits(test) == {"contains", "among"}:
            return Recall(MustFallIn(card, view.ahead - tricks))
    if not source.claim:
        return source.reasons[0]
    return (Supposed if source.origin == "supposed" else Recall)(source.claim)


def note(view: View, test: Tricks, card: CardSet) -> Excused:
    """The same, to stand in brackets after the card."""
    allowed = view.everybody & ~test.winners
    if not limits(test) <= {"winners", "contains", "among"} or view.ahead & ~test.among:
        return Excused(card, "unfit")
    if allowed.bit_count() == 1:
        return Excused(card, "task" if view.is_task(card, allowed) else "reserved", allowed)
    return Excused(card, "barred", view.everybody - allowed)
