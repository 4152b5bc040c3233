"""The tricks that an argument is about: that of a card which the demands name, or of a number."""

from collections.abc import Sequence
from typing import NamedTuple

from crew.model.cards import ALL_CARDS, CardSet
from crew.model.missions.objectives import Tricks
from crew.solver.analysis.argument.clauses.claims import (
    BoundToTake,
    BoundToWin,
    Claim,
    LostIn,
    TrickOf,
)
from crew.solver.analysis.argument.clauses.table import Said
from crew.solver.analysis.argument.facts import Fact, Why, ban, distinct, trick_of
from crew.solver.analysis.argument.findings import Findings, anchor_of, limits
from crew.solver.analysis.argument.phrases import denial
from crew.solver.analysis.argument.tricks import Refutation
from crew.solver.analysis.argument.view import View, singles

ENDGAME = 6  # with so few tricks left, the next one often decides


class Subject(NamedTuple):
    """The trick that passes `whole`. If it is played at all, it passes `test` too."""

    whole: Tricks
    test: Tricks
    why: Why
    card: CardSet = 0

    @property
    def trick(self) -> TrickOf:
        return TrickOf(self.card, 0 if self.card else self.test.among)

    def denial(self, view: View) -> Claim:
        """That the trick cannot go as it must; or what happens instead, if that is plainer."""
        card, test = self.card, self.test
        barred = view.everybody & ~test.winners
        if card and not barred and test.winning == ALL_CARDS - card:
            return BoundToWin(card)
        if not barred:
            return LostIn(self.trick)
        if card and barred.bit_count() == 1 and test.winning == ALL_CARDS:
            return BoundToTake(barred, card)
        if test.winning.bit_count() > 4:
            test = test._replace(winning=ALL_CARDS)  # the demands that bar the others are told
        return denial(view, test)


def card_subject(known: Findings, card: CardSet) -> Subject:
    winners, why = known.takers(card)
    test = Tricks(winners, contains=(card,))
    for banned, fact in known.bans:
        own = limits(banned) == {"contains", "winning"} and banned.contains[0] & card
        spent = (
            limits(banned) == {"winning"}
            and banned.winning & card
            and winners == known.view.everybody
        )
        if (own or spent) and not fact.steps and fact.origin != "supposed":
            cards = banned.winning if own else card
            test, why = test._replace(winning=test.winning & ~cards), (*why, fact)
    return Subject(trick_of(card), test, why, card)


def number_subject(known: Findings, trick: int) -> Subject:
    winners, why = known.view.everybody, []
    for banned, fact in known.bans:
        plain = limits(banned) <= {"winners", "among"} and not fact.steps
        if plain and banned.among & trick and winners & banned.winners:
            winners &= ~banned.winners
            why.append(fact)
    return Subject(Tricks(among=trick), Tricks(winners, trick), tuple(why))


def key_cards(known: Findings) -> list[CardSet]:
    """The cards that the demands single out, those of the smallest sets first."""
    sets = [anchor_of(test) for test, _ in known.needs]
    for test, fact in known.bans:
        if not fact.steps:
            sets.append(test.contains[0] if test.contains else test.winning)
    unplayed = known.view.unplayed
    ordered = sorted((cards & unplayed for cards in sets if cards != ALL_CARDS), key=int.bit_count)
    return list(dict.fromkeys(card for cards in ordered for card in reversed(singles(cards))))


def key_tricks(known: Findings) -> list[int]:
    """The trick on the table; and if a demand is about numbers, the next few and the last."""
    view = known.view
    demands = [test for test, fact in (*known.bans, *known.needs) if not fact.steps]
    if all(
        test.among & view.ahead == view.ahead and not limits(test) & {"led"} for test in demands
    ):
        ending = view.ahead.bit_count() <= ENDGAME
        return list(singles(view.ahead)[: bool(view.table) + ending])
    return list(dict.fromkeys([*singles(view.ahead)[:4], *singles(view.ahead)[-1:]]))


def refuted(
    test: Tricks,
    found: Refutation,
    claim: Claim | None,
    why: Why = (),
    *,
    about: Why = (),
    opening: Sequence[Said] = (),
) -> Fact:
    """The fact that no trick passes `test`. It is about `why`, unless it says otherwise."""
    premises, reasons = distinct(why, found.premises), (*opening, *found.clauses)
    return Fact([(ban(test),)], premises, claim, reasons, about or why, lemmas=found.lemmas)
