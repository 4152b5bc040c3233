"""Which deals a benchmark times."""

from collections.abc import Sequence
from typing import NamedTuple

from crew.model.missions.logbooks import missions

KINDS = ("few tasks", "many tasks", "tokens", "commander allots", "special rule")
FEW = 5


class Coordinates(NamedTuple):
    """The arguments of `random_deal`."""

    mission: int
    players: int
    seed: int
    number: int
    owners: bool


class Series(NamedTuple):
    deals: int
    seed: int
    missions: Sequence[int]
    players: Sequence[int]
    distress: bool

    def coordinates(self, index: int) -> Coordinates:
        """A cycle has each mission with each crew, once with open owners and once with stated."""
        lap, place = divmod(index, len(self.missions))
        crews = len(self.players)
        # Each mission starts elsewhere in the cycle, so that a short run is even too.
        owners, crew = divmod((lap + place) % (2 * crews), crews)
        number = 2 * (lap // (2 * crews)) + owners
        return Coordinates(
            self.missions[place], self.players[crew], self.seed, number, bool(owners)
        )


def kind_of(mission: int) -> str:
    brief = missions()[mission - 1]
    if brief.special:
        return "special rule"
    if brief.tokens:
        return "tokens"
    if brief.allocation != "draft":
        return "commander allots"
    return "few tasks" if brief.tasks <= FEW else "many tasks"
