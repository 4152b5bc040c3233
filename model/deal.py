"""A deal: the hands, the mission, and whatever has been settled or played so far."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field

from crew.model.cards import Card, CardSet
from crew.model.missions.logbooks import Game, Mission
from crew.model.setup import Communication, HouseRule, Signal, Task
from crew.model.validation.settle import settle


@dataclass(frozen=True, slots=True)
class Deal:
    """What is stated is fixed; what is left open, the crew chooses.

    A `Deal` is always valid: building one raises `DealError` otherwise. Building it also sorts
    the hands, fills in `leader`, and lays the mission's tokens on tasks that have none. Use
    `dataclasses.replace` for a variation. docs/format.md describes each field.

    `held`, `deck` and `brief` are internal: only what docs/library.md lists is promised.
    """

    hands: tuple[tuple[Card, ...], ...]
    tasks: tuple[Task, ...] = ()
    _: KW_ONLY
    game: Game = "planet-nine"
    names: tuple[str, ...] = ()
    leader: int | None = None
    mission: int | None = None
    roles: tuple[int, ...] = ()
    distress: bool | Signal = False
    handover: bool = False
    covers: Mapping[Card, Card] = field(default_factory=dict, hash=False)
    draws: tuple[Card, ...] = ()
    played: tuple[Card, ...] = ()
    communications: tuple[Communication, ...] = ()
    objectives: tuple[HouseRule, ...] = ()
    rules: tuple[str, ...] = ()
    id: str | int | None = None

    # Worked out once, since every question about the deal needs them.
    commander: int = field(init=False, repr=False, compare=False)
    tricks: int = field(init=False, repr=False, compare=False)
    held: tuple[CardSet, ...] = field(init=False, repr=False, compare=False)
    deck: CardSet = field(init=False, repr=False, compare=False)
    brief: Mission = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        settle(self)

    @property
    def seats(self) -> int:
        """The number of hands. JARVIS has one."""
        return len(self.hands)

    @property
    def jarvis(self) -> int | None:
        """JARVIS's seat, in a game for two."""
        return self.holder(next(iter(self.covers))) if self.covers else None

    def holder(self, card: Card) -> int:
        """The seat that was dealt `card`. Raises `ValueError` if nobody was."""
        for seat, hand in enumerate(self.hands):
            if card in hand:
                return seat
        raise ValueError(f"nobody holds {card}")

    def name(self, seat: int) -> str:
        if self.names:
            return self.names[seat]
        return "JARVIS" if seat == self.jarvis else f"Player {seat + 1}"
