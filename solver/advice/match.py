"""Two crews on the same deals, and how sure the gap between them is."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any, TypeAlias

from crew.model.deal import Deal
from crew.model.shapes import InJson
from crew.solver.advice.bots import Bot
from crew.solver.advice.sitting import Sitting

# A function gets the environment's observation, and returns an action.
Player: TypeAlias = Bot | Callable[[Any], int]
Crew: TypeAlias = Player | Sequence[Player]


@dataclass(frozen=True, slots=True, kw_only=True)
class Match:
    """For each deal, whether the `first` crew won it, and whether the `second` did."""

    first: tuple[bool, ...]
    second: tuple[bool, ...]

    @property
    def gain(self) -> InJson[float]:
        """The first crew's part of wins, less the second's."""
        return (sum(self.first) - sum(self.second)) / len(self.first)

    @property
    def interval(self) -> InJson[tuple[float, ...]]:
        """For the gain, at 95%. Half a deal more of each outcome keeps a short match's honest."""
        pairs, deals = list(zip(self.first, self.second, strict=True)), len(self.first) + 2
        ahead, behind = pairs.count((True, False)) + 0.5, pairs.count((False, True)) + 0.5
        middle = (ahead - behind) / deals
        margin = 1.96 * sqrt(ahead + behind - (ahead - behind) * middle) / deals
        return max(-1, middle - margin), min(1, middle + margin)


def match(
    deals: Iterable[Deal], first: Crew, second: Crew, *, seed: int = 0, talk: bool = True
) -> Match:
    """Both crews play each deal, from the set-up that it leaves open, with the same luck.

    A crew is one player for every seat, or a list whose last one fills the other seats. They move
    one seat on from deal to deal. Unless they `talk`, they show no card.
    """
    results = [
        [
            played(deal, seated(crew, deal, number), seed + number, talk).won
            for crew in (first, second)
        ]
        for number, deal in enumerate(deals)
    ]
    if not results:
        raise ValueError("a match needs a deal")
    firsts, seconds = zip(*results, strict=True)
    return Match(first=firsts, second=seconds)


def seated(crew: Crew, deal: Deal, number: int) -> dict[int, Player]:
    players = [*crew] if isinstance(crew, Sequence) and not isinstance(crew, str) else [crew]
    seats = [seat for seat in range(deal.seats) if seat != deal.jarvis]
    if not 0 < len(players) <= len(seats):
        raise ValueError(f"a crew has 1 to {len(seats)} players here, not {len(players)}")
    for player in players:
        if not isinstance(player, Bot) and not callable(player):
            raise TypeError(f"a player is a crew.Bot or a function, not {player!r}")
    players += players[-1:] * (len(seats) - len(players))
    return {seat: players[(place - number) % len(seats)] for place, seat in enumerate(seats)}


def played(deal: Deal, players: dict[int, Player], seed: int, talk: bool = True) -> Sitting:
    """Until the referee calls the game won or lost."""
    sitting = Sitting(deal, seed, talk=talk)
    while turn := sitting.turn:
        if isinstance(player := players[seat := sitting.decider(turn.seat)], Bot):
            sitting.choose(player.choice(sitting, seed))
        else:
            from crew.solver.advice.observation import choice_of, observe  # needs numpy

            sitting.choose(choice_of(sitting, player(observe(sitting, seat))))
    return sitting
