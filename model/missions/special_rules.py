"""The special rules of both logbooks: what each says, and the objectives that it sets."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, permutations

from crew.model.cards import ALL_CARDS, BIT, RANK, ROCKETS, SUIT, Card, CardSet, card_set, indices
from crew.model.language.message import Message, Seat, say
from crew.model.missions.data import read_table
from crew.model.missions.objectives import (
    ANY_TRICK,
    Between,
    Captured,
    Compare,
    Objective,
    Order,
    Table,
    Tricks,
    Ways,
    to_the_end,
    trick_set,
    wins_all,
    wins_none,
)
from crew.model.setup import OMEGA, Task


@dataclass(frozen=True, slots=True)
class SpecialRule:
    """A row of data/special-rules.json. That of a mission without one is false."""

    name: str
    roles: int = 0  # how many players the crew chooses
    not_commander: bool = False  # the logbook says that it is another player
    collector: Card | None = None  # it singles out the seat left of the one that is dealt this
    silent: bool = False  # the chosen player may not communicate
    draw: bool = False  # a card is drawn from each hand after trick 1
    token_change: int = 0  # two tasks may exchange what they carry, if so many have a token

    def __bool__(self) -> bool:
        return bool(self.name)

    def said(self, *chosen: Seat | Message) -> Message:
        """The rule, about the `chosen` players if they are known."""
        if self.roles == 2:
            first, second = chosen or (say("chosen.one"), say("chosen.another"))
            return say(f"special.{self.name}", chosen=first, second=second)
        if self.collector:
            chosen = chosen or (say("chosen.collector", card=self.collector),)
        if self.roles or self.collector:
            return say(f"special.{self.name}", chosen=(*chosen, say("chosen.by-commander"))[0])
        return say(f"special.{self.name}")

    @property
    def details(self) -> Message:
        """What players most often ask about it."""
        return say(f"details.{self.name}")


@cache
def special_rule(name: str | None) -> SpecialRule:
    if name is None:
        return SpecialRule("")
    return next(SpecialRule(**row) for row in read_table("special-rules") if row["name"] == name)


def role_objectives(
    rule: str, table: Table, readings: Collection[str], role: int, seat: int
) -> tuple[Objective, ...]:
    """What the mission asks of `seat` if it is chosen for role number `role`."""
    first, last = 1, 1 << table.tricks - 1
    no_rocket = Between(Tricks(1 << seat, winning=ROCKETS), high=0)
    match rule:
        case "no-tricks":
            return (wins_none(seat),)
        case "exactly-one-trick":
            return Between(Tricks(1 << seat), 1, 1), no_rocket
        case "first-and-last-only":
            ends = first | last
            return wins_all(seat, ends), wins_none(seat, ANY_TRICK & ~ends), no_rocket
        case "first-four-middle-last":
            opening = trick_set((1, 2, 3, 4), table.tricks)
            middle = 0 if "share-middle-tricks" in readings else (last - 1) & ~opening
            own, others = (last, opening) if role else (opening, last)
            return wins_all(seat, own), wins_none(seat, middle | others)
    return ()


def _balanced(table: Table) -> list[Objective]:
    """Counts stay within one exactly if nobody wins twice in a round of one trick a seat."""
    objectives = [to_the_end(table.tricks)]
    for start in range(0, table.tricks, table.seats):
        size = min(table.seats, table.tricks - start)
        among, whole = ((1 << size) - 1) << start, int(size == table.seats)
        objectives += [Between(Tricks(1 << seat, among), whole, 1) for seat in range(table.seats)]
    return objectives


def task_cards_named(rule: str, readings: Collection[str], tasks: Sequence[Task]) -> CardSet:
    """All that the rule takes from the tasks."""
    if rule == "omega-in-last-trick":
        return next(BIT[task.card] for task in tasks if task.token == OMEGA)
    early = rule == "no-nine-wins" and "stop-at-tasks" in readings
    return card_set(task.card for task in tasks) if early else 0


def _crew_objectives(
    rule: str,
    table: Table,
    readings: Collection[str],
    named: CardSet,
    collector: int,
) -> list[Objective]:
    last = 1 << table.tricks - 1
    match rule:
        case "colour-one-wins":
            return [Between(Tricks(winning=RANK[1]), 1)]
        case "two-colour-ones-win":
            return [Between(Tricks(winning=RANK[1]), 2)]
        case "no-nine-wins":
            return [Between(Tricks(winning=RANK[9], until=named or ALL_CARDS), high=0)]
        case "each-rocket-wins" | "rockets-win-in-order" as special:
            rockets = [1 << index for index in indices(table.deck & ROCKETS)]
            objectives: list[Objective] = [Between(Tricks(winning=r), 1) for r in rockets]
            if special == "rockets-win-in-order":
                objectives += [Order(low, high, strict=True) for low, high in pairwise(rockets)]
            return objectives
        case "balanced-tricks":
            return _balanced(table)
        case "balanced-commander-first-last":
            return [*_balanced(table), wins_all(table.commander, 1 | last)]
        case "collect-all-pink":
            pink, seat = table.deck & SUIT["P"], collector
            if "pink-left-over-wins" in readings:
                return [Between(Captured(s, pink), high=0) for s in range(table.seats) if s != seat]
            return [Between(Captured(seat, pink), pink.bit_count())]
        case "omega-in-last-trick":
            return [Between(Tricks(among=last, contains=(named,)), 1)]
        case "balanced-nines" | "balanced-ones" as special:
            cards = table.deck & RANK[9 if special == "balanced-nines" else 1]
            pairs = permutations([Captured(seat, cards) for seat in range(table.seats)], 2)
            return [Compare(one, other, -1, always=True) for one, other in pairs]
        case "no-pink-or-submarine-leads":
            return [Between(Tricks(led=SUIT["P"] | ROCKETS), high=0)]
        case "yellow-5-last":
            return [Between(Tricks(among=last, closing=BIT["Y5"]), 1)]
    return []


def crew_ways(
    rule: str,
    table: Table,
    readings: Collection[str],
    named: CardSet,
    collector: int,
) -> Ways:
    """What the rule asks apart from the roles. `collector` is the seat, if the rule has one."""
    if rule != "first-winner-stays-ahead":
        objectives = _crew_objectives(rule, table, readings, named, collector)
        return [tuple(objectives)] if objectives else []
    counts = [Tricks(1 << seat) for seat in range(table.seats)]
    return [
        (
            wins_all(seat, 1),
            *(Compare(own, other, 1, always=True) for other in counts if other != own),
        )
        for seat, own in enumerate(counts)
    ]
