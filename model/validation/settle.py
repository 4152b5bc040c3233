"""Runs every check on a new `Deal`, in the order in which faults are reported."""

from __future__ import annotations

from typing import TYPE_CHECKING

from crew.model.errors import DealError
from crew.model.setup import Signal
from crew.model.validation.fields import set_field
from crew.model.validation.hands import check_columns, settle_commander, settle_hands
from crew.model.validation.play import check_communications, check_played
from crew.model.validation.rules import settle_objectives, settle_rules
from crew.model.validation.setup import (
    check_draws,
    check_handover,
    check_roles,
    check_signal,
)
from crew.model.validation.tasks import check_owners, settle_mission, settle_tasks

if TYPE_CHECKING:
    from crew.model.deal import Deal

_OPTIONAL = (
    ("roles", check_roles),
    ("distress", check_signal),
    ("handover", check_handover),
    ("draws", check_draws),
    ("played", check_played),
    ("communications", check_communications),
    ("objectives", settle_objectives),
    ("rules", settle_rules),
)


def settle(deal: Deal) -> None:
    """Raises `DealError` for the first fault."""
    settle_hands(deal)
    if deal.id is not None and type(deal.id) not in (str, int):
        raise DealError("an id is text or a whole number", ("id",))
    if deal.covers:
        check_columns(deal)
    set_field(deal, "covers", dict(deal.covers))
    settle_commander(deal)
    settle_mission(deal)
    settle_tasks(deal)
    for field, check in _OPTIONAL:
        value = getattr(deal, field)
        if not isinstance(value, bool | Signal | tuple):
            set_field(deal, field, tuple(value))
        if value:
            check(deal)
    if not deal.handover:
        check_owners(deal)
