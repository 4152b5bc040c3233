"""The record of a game: its terms, and its events filed by kind. It may have faults.

A blank in a record is a choice while the table can still make it, and unknown once the record has
passed its moment. `open_choices`, `tokens_open` and `unstated` tell the two apart.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, TypeVar

from crew.model.cards import BIT, BIT_IF_KNOWN, UNKNOWN, Card, CardSet
from crew.model.language.message import Message, Seat, say
from crew.model.missions.allocation import Draft, Split, role_split
from crew.model.missions.editions import Edition, GameName, edition_of
from crew.model.missions.logbooks import Mission, logbook_page
from crew.model.missions.objectives import NOBODY, Table
from crew.model.missions.special_rules import SpecialRule, special_rule
from crew.model.missions.task_cards import lacks_prediction, task_name
from crew.model.setup import (
    Communication,
    Handover,
    HouseRule,
    Lack,
    Pile,
    Setup,
    Signal,
    Task,
    TokenChange,
)
from crew.model.tidying import deck_of, tidy

DRAWS = say("open-choice.draws")

T = TypeVar("T")


class _kept(Generic[T]):
    """`cached_property` without the lock that it takes before Python 3.12, which slows a batch."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self.__doc__ = work_out, work_out.__doc__

    def __get__(self, record: object, _: type) -> T:
        if record is None:
            return self  # type: ignore[return-value]
        value = record.__dict__[self._work_out.__name__] = self._work_out(record)
        return value


@dataclass(frozen=True)
class Record:
    """Making one only tidies its fields. What is worked out needs `faults` to find none."""

    hands: tuple[tuple[Card, ...], ...]
    tasks: tuple[Task, ...] = ()
    _: KW_ONLY
    game: GameName = "planet-nine"
    names: tuple[str, ...] = ()
    leader: int | None = None
    mission: int | None = None
    roles: tuple[int, ...] = ()
    distress: bool | Signal = False
    handover: bool | Handover = False
    covers: Mapping[Card, Card] = field(default_factory=dict, hash=False)
    draws: tuple[Card, ...] = ()
    played: tuple[Card, ...] = ()
    communications: tuple[Communication, ...] = ()
    objectives: tuple[HouseRule, ...] = ()
    rules: tuple[str, ...] = ()
    id: str | int | None = None
    unseen: tuple[Card, ...] = ()
    piles: tuple[Pile, ...] = ()
    tokens: TokenChange | None = None
    timed: bool = False
    lacks: tuple[Lack, ...] = ()
    # Otherwise an R4 that no hand lists is the leader's.
    any_leader: bool = field(default=False, repr=False)
    # Who played some of the cards is known only from the order in which they were typed.
    order_assumed: bool = field(default=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        tidy(vars(self))

    # The table

    @property
    def seats(self) -> int:
        """The number of hands. JARVIS has one."""
        return len(self.hands)

    @_kept
    def tricks(self) -> int:
        return min(map(len, self.hands))

    @_kept
    def commander(self) -> int:
        return int(self.leader or 0)

    @property
    def jarvis(self) -> int | None:
        """JARVIS's seat, in a game for two."""
        return self.holder(next(iter(self.covers))) if self.covers else None

    def name(self, seat: int) -> str:
        if self.names:
            return self.names[seat]
        return self.edition.dummy if seat == self.jarvis else f"Player {seat + 1}"

    def player(self, seat: int) -> Seat:
        """`seat`, for a message."""
        if self.names:
            return Seat(seat, self.names[seat])
        return Seat(seat, self.edition.dummy_name if seat == self.jarvis else unnamed(seat))

    @_kept
    def table(self) -> Table:
        return Table(len(self.hands), self.tricks, self.commander, self.deck)

    @_kept
    def edition(self) -> Edition:
        return edition_of(self.game)

    @_kept
    def logbook_page(self) -> Mission:
        return logbook_page(self.game, self.mission, self.timed)

    @_kept
    def special(self) -> SpecialRule:
        return special_rule(self.logbook_page.special)

    # The cards

    @_kept
    def held(self) -> tuple[CardSet, ...]:
        """The cards that each hand lists."""
        return tuple([sum(map(BIT_IF_KNOWN.__getitem__, hand)) for hand in self.hands])

    @_kept
    def deck(self) -> CardSet:
        listed = sum(self.held)
        whole = listed.bit_count() == sum(map(len, self.hands))
        return listed if whole else deck_of(vars(self), listed)

    @_kept
    def hidden(self) -> bool:
        """Whether a card or its player is not stated."""
        passed = self.signal.cards if self.signal else ()
        return bool(self.deck != sum(self.held) or self.piles or self.lacks or self.face_down) or (
            UNKNOWN in passed or UNKNOWN in self.draws
        )

    @property
    def face_down(self) -> list[int]:
        """The tasks that nobody has seen yet."""
        return [number for number, task in enumerate(self.tasks) if task.card == UNKNOWN]

    def holder(self, card: Card) -> int:
        """The seat that was dealt `card`. Raises `ValueError` if no hand lists it."""
        for seat, hand in enumerate(self.hands):
            if card in hand and card != UNKNOWN:
                return seat
        raise ValueError(f"no hand lists {card}" if self.hidden else f"nobody holds {card}")

    def holders(self, card: Card) -> list[int]:
        """The seats that may have been dealt `card`, for all that the hands themselves say."""
        if BIT[card] & sum(self.held):
            return [self.holder(card)]
        without = {each.seat for each in self.lacks if each.after is None and card in each.cards}
        return [s for s, hand in enumerate(self.hands) if UNKNOWN in hand and s not in without]

    @property
    def signal(self) -> Signal | None:
        """The distress signal, if it was given."""
        return self.distress if isinstance(self.distress, Signal) else None

    @property
    def refilled(self) -> Card | None:
        """The top of the column that lost an unknown card in the draw, if `covers` tells.

        `covers` then has the card that arrived there, which JARVIS was not dealt face down.
        """
        jarvis = self.jarvis
        if jarvis is None or len(self.draws) != self.seats or UNKNOWN not in self.hands[jarvis]:
            return None
        arrived = self.draws[jarvis - 1]
        # JARVIS may have been dealt it face up, and passed it in a distress signal.
        passed = self.signal and arrived in self.signal.cards
        if arrived == UNKNOWN or (arrived in self.hands[jarvis] and not passed):
            return None
        return next((top for top, under in self.covers.items() if under == arrived), None)

    # The set-up

    @property
    def setup(self) -> Setup:
        """As much of it as is stated."""
        made = self.handover if isinstance(self.handover, Handover) else None
        return Setup(
            self.tasks, roles=self.roles, distress=self.signal, draws=self.draws, handover=made
        )

    @_kept
    def draft(self) -> Draft:
        page, seats = self.logbook_page, len(self.hands)
        allowed = page.handover and seats == 5
        return Draft(page.allocation, self.tasks, seats, self.commander, allowed, self.handover)

    @_kept
    def splits(self) -> list[Split]:
        """Who may own the duties: the tasks, or else the roles."""
        return self._splits(self.draft, self.roles)

    def splits_at_first(self) -> list[Split]:
        """Before any duty was taken."""
        return self._splits(self.draft.reopened(), ())

    def _splits(self, draft: Draft, roles: tuple[int, ...]) -> list[Split]:
        if self.special.roles and not self.tasks:
            barred = NOBODY if "commander-may-be-chosen" in self.rules else self.commander
            return [role_split(self.special.roles, roles, self.seats, barred)]
        return draft.splits()

    def may_be_chosen(self, seat: int) -> bool:
        """Whether a table may give `seat` one of the mission's roles."""
        if seat == self.commander and self.special.not_commander:
            return "commander-may-be-chosen" in self.rules
        return not (self.special.silent and seat == self.jarvis)

    def collector(self, signal: Signal | None) -> int:
        """The seat that mission 46 singles out, in a game with this `signal`."""
        if not (card := self.special.collector):
            return NOBODY
        moves = signal and card in signal.cards and "collector-after-signal" in self.rules
        return (self.holders(card)[0] + 1 + (signal.step if signal and moves else 0)) % self.seats

    # What is still a choice, and what is past

    @property
    def begun(self) -> bool:
        return bool(self.played or self.communications)

    @property
    def draw_open(self) -> bool:
        """Whether the mission has a draw that the record does not state."""
        return self.special.draw and not self.draws

    @property
    def collector_open(self) -> bool:
        """Whether a signal that the crew may still give can change mission 46's collector."""
        movable = self.special.collector and "collector-after-signal" in self.rules
        return bool(movable) and self.distress is True

    @property
    def tokens_open(self) -> bool:
        """Whether the crew may still make mission 23's or 40's change, which precedes the draft."""
        unspent = self.special.token_change and self.tokens in (None, "unchanged")
        return bool(unspent) and not self.begun and all(t.owner is None for t in self.tasks)

    @_kept
    def unstated(self) -> tuple[int, ...]:
        """The tasks whose owner or prediction is past and not stated."""
        return blank_tasks(self.tasks) if self.played else ()

    def due_choices(self) -> list[Message]:
        """A sentence on each thing that must still be chosen before the first card."""
        due = []
        if not self.played and (unowned := [t for t in self.tasks if t.owner is None]):
            named = [task_name(task) for task in unowned if task.card != UNKNOWN]
            unseen = len(unowned) - len(named)
            named += [say("name.tasks-face-down", count=unseen)] * bool(unseen)
            due.append(say("open-choice.owners", tasks=named))
        if self.special.roles and not self.roles and not self.tasks:
            due.append(say("open-choice.roles", count=self.special.roles))
        return due

    def open_choices(self) -> list[Message]:
        """All that is due, or left to the crew, and that the rules of play depend on."""
        missing = self.due_choices()
        if self.distress is True:
            missing.append(say("open-choice.signal"))
        if self.handover is True and self.draft.handover_open:
            missing.append(say("open-choice.handover"))
        if self.draw_open and len(self.played) > self.seats:
            missing.append(DRAWS)
        return missing


def unnamed(seat: int) -> Message:
    return say("name.player", number=seat + 1)


def blank_tasks(tasks: tuple[Task, ...]) -> tuple[int, ...]:
    """Those that lack their owner or their prediction."""
    return tuple(
        [n for n, task in enumerate(tasks) if task.owner is None or lacks_prediction(task)]
    )
