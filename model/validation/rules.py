"""House rules, and the readings of disputed rules."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from crew.model.cards import (
    card_set,
    cards_in,
)
from crew.model.errors import DealError, Place
from crew.model.setup import READINGS, HouseRule
from crew.model.validation.fields import check_card, check_seat, set_field
from crew.model.words import listing, suggestion

if TYPE_CHECKING:
    from crew.model.deal import Deal

MOST_OBJECTIVES = 100


def _settled_house_rule(deal: Deal, rule: HouseRule, place: Place) -> HouseRule:
    if rule.count not in ("tricks", "cards"):
        raise DealError("an objective counts tricks or cards", place)
    if rule.seat is not None:
        check_seat(deal, rule.seat, "the objective's player", place)
    if rule.count == "cards" and (rule.seat is None or rule.tricks or not rule.cards):
        raise DealError("an objective on captured cards names a player and the cards", place)
    for card in rule.cards:
        check_card(card, place)
    for trick in rule.tricks:
        if type(trick) is not int or not 1 <= abs(trick) <= deal.tricks:
            raise DealError(f"there is no trick {trick!r:.20}; the deal has {deal.tricks}", place)
    bounds = [rule.at_least] if rule.at_most is None else [rule.at_least, rule.at_most]
    if any(type(bound) is not int or bound < 0 for bound in bounds) or bounds != sorted(bounds):
        raise DealError("an objective's bounds are whole numbers from 0, the lower first", place)
    cards = tuple(cards_in(card_set(rule.cards)))
    tricks = tuple(sorted(set(rule.tricks), key=lambda trick: (trick < 0, trick)))
    return replace(rule, cards=cards, tricks=tricks)


def settle_objectives(deal: Deal) -> None:
    if len(deal.objectives) > MOST_OBJECTIVES:
        raise DealError(f"a deal has at most {MOST_OBJECTIVES} objectives", ("objectives",))
    rules = enumerate(deal.objectives)
    set_field(
        deal, "objectives", tuple(_settled_house_rule(deal, r, ("objectives", i)) for i, r in rules)
    )


def settle_rules(deal: Deal) -> None:
    for number, rule in enumerate(deal.rules):
        if not isinstance(rule, str) or rule not in READINGS:
            hint = suggestion(str(rule), READINGS) or f"; the readings are {listing(READINGS)}"
            raise DealError(f"there is no rule {rule!r:.40}{hint}", ("rules", number))
    set_field(deal, "rules", tuple(rule for rule in READINGS if rule in deal.rules))
