"""A deal: a record of a game that has no fault."""

from dataclasses import replace

from crew.model.cards import UNKNOWN
from crew.model.errors import DealError, Place
from crew.model.faults import faults
from crew.model.language.message import Message, say
from crew.model.missions.catalogue import Catalogue
from crew.model.record import Record


class Deal(Record):
    """What is stated is fixed. What is left open, the crew chooses while the table still could.

    A `Deal` is always valid: building one raises `DealError` otherwise. Building it also sorts
    the hands, fills in `leader`, and lays the mission's tokens on tasks that have none. Use
    `dataclasses.replace` for a variation. docs/format.md describes each field.

    A card that is not known is "?". Whether any full deal fits such a one is not checked here.

    Only the attributes that docs/library.md lists are promised; the others are internal.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        if found := faults(self):
            raise found[0]
        if self.played and any(task.owner is None for task in self.tasks):
            self._deduce_owners()

    def _deduce_owners(self) -> None:
        """Owners that are past and not stated are known all the same if only one draft fits."""
        if (drafts := Catalogue(self.splits, self.seats)).size == 1:
            owners = zip(self.tasks, drafts[0], strict=True)
            vars(self)["tasks"] = tuple([replace(task, owner=seat) for task, seat in owners])
            for stale in ("unstated", "splits", "draft"):
                vars(self).pop(stale, None)

    def before(self, index: int) -> "Deal":
        """The deal just before `played[index]`, or before the pile that it is in."""
        trick = index // self.seats + 1
        if any(pile.trick == trick for pile in self.piles):
            index -= index % self.seats
        return replace(
            self,
            played=self.played[:index],
            piles=tuple(pile for pile in self.piles if pile.trick < trick),
            communications=tuple(shown for shown in self.communications if shown.trick <= trick),
            lacks=tuple(lack for lack in self.lacks if (lack.after or 0) <= index),
        )


def expect_deal(value: object) -> Deal:
    """For the questions that need every card."""
    deal = expect_any_deal(value)
    if deal.hidden:
        raise DealError(*_first_gap(deal)).noting(say("hint.unknown-cards"))
    return deal


def _first_gap(deal: Deal) -> tuple[Message, Place]:
    for seat, hand in enumerate(deal.hands):
        if UNKNOWN in hand:
            cards = say("fault.unknown-cards", count=hand.count(UNKNOWN))
            return say("needs-every-card.hand", player=deal.player(seat), cards=cards), (
                "hands",
                seat,
            )
    if deal.signal and UNKNOWN in deal.signal.cards:
        return say("needs-every-card.signal"), ("distress",)
    if UNKNOWN in deal.draws:
        return say("needs-every-card.draw"), ("draws",)
    if deal.face_down:
        return say("needs-every-card.task"), ("tasks", deal.face_down[0])
    if deal.lacks:
        return say("needs-every-card.lacks"), ("lacks", 0)
    trick = deal.piles[0].trick
    return say("needs-every-card.pile", trick=trick), ("played", (trick - 1) * deal.seats)


def expect_any_deal(value: object) -> Deal:
    """For the library's entrances, which say what to pass."""
    if not isinstance(value, Deal):
        raise TypeError(
            f"expected a Deal, not {type(value).__name__}; crew.load(path) reads one from a file, "
            "and crew.parse(text) from text or JSON"
        )
    return value
