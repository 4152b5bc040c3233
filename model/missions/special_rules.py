"""The special rules of both logbooks: what each says, and the objectives that it sets."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations

from crew.model.cards import ALL_CARDS, BIT, RANK, ROCKETS, SUIT, Card, card_set, indices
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
    """False for a mission that has none."""

    name: str
    clause: str  # {0} and {1} are the players whom it singles out
    details: str  # what players most often ask about it
    roles: int = 0  # how many players the crew chooses
    unnamed: tuple[str, ...] = ("a player whom the commander chooses",)
    collector: Card | None = None  # it singles out the seat left of the one that is dealt this
    silent: bool = False  # the chosen player may not communicate
    draw: bool = False  # a card is drawn from each hand after trick 1
    token_change: int = 0  # two tasks may exchange what they carry, if so many have a token

    def __bool__(self) -> bool:
        return bool(self.name)

    def words(self, players: Sequence[str] = ()) -> str:
        """The rule as a clause, about the `players` if they are known."""
        return self.clause.format(*(players or self.unnamed))


_RULES = (
    SpecialRule("", "", ""),
    SpecialRule(
        "no-tricks",
        "{0} must win no trick",
        "The commander cannot be that player. The deal is played to its last trick.",
        roles=1,
    ),
    SpecialRule(
        "colour-one-wins",
        "a colour 1 must win a trick",
        "R1 does not count. So a 1 must be led when nobody else holds its colour.",
    ),
    SpecialRule(
        "silent-player",
        "{0} may not communicate",
        "With open hands it makes no difference who that is.",
        roles=1,
        silent=True,
    ),
    SpecialRule(
        "random-pass",
        "after trick 1, a random card moves from each hand to the hand on its left",
        "State the draw in the deal for a firm verdict. Otherwise the solver asks whether any "
        "draw allows a win, and samples how many do.",
        draw=True,
    ),
    SpecialRule(
        "each-rocket-wins",
        "each rocket must win a trick",
        "The order is free, but two rockets in one trick lose, and so does a rocket that is never "
        "played.",
    ),
    SpecialRule(
        "no-nine-wins",
        "no 9 may win a trick",
        "A 9 is safe when it is thrown on another suit or trumped. Play goes on while anybody "
        "holds one, up to the last trick.",
    ),
    SpecialRule(
        "swap-two-tokens",
        "before the draft, two tasks may exchange their tokens",
        "The crew may also leave the tokens as they lie.",
        token_change=2,
    ),
    SpecialRule(
        "two-colour-ones-win",
        "two colour 1s must each win a trick",
        "R1 does not count. One player may win both tricks.",
    ),
    SpecialRule(
        "balanced-tricks",
        "nobody may ever be two tricks ahead of another player",
        "This is checked after every trick, up to the last.",
    ),
    SpecialRule(
        "exactly-one-trick",
        "{0} must win exactly one trick, and not with a rocket",
        "The commander cannot be that player. The deal is played to its last trick.",
        roles=1,
    ),
    SpecialRule(
        "balanced-commander-first-last",
        "nobody may ever be two tricks ahead of another player, and the commander must win the "
        "first trick and the last",
        "The balance is checked after every trick.",
    ),
    SpecialRule(
        "move-one-token",
        "before the draft, one token may move to a task that has none",
        "The crew may also leave the tokens as they lie.",
        token_change=1,
    ),
    SpecialRule(
        "first-and-last-only",
        "{0} must win the first trick and the last, no other, and neither with a rocket",
        "The commander cannot be that player.",
        roles=1,
    ),
    SpecialRule(
        "rockets-win-in-order",
        "each rocket must win a trick, from the lowest to the highest",
        "Other tricks may fall between them. A rocket that is never played loses.",
    ),
    SpecialRule(
        "collect-all-pink",
        "{0} must capture every pink card",
        "That includes pink cards thrown on other suits. A distress signal does not change who "
        "collects.",
        unnamed=("the player left of the one who is dealt P9",),
        collector="P9",
    ),
    SpecialRule(
        "omega-in-last-trick",
        "the omega task must be done in the last trick",
        "That is the last trick of the whole deal, so every trick is played.",
    ),
    SpecialRule(
        "first-four-middle-last",
        "{0} must win the first four tricks and {1} the last, with the tricks between going to "
        "the others",
        "The crew picks the two, and the commander may be one of them.",
        roles=2,
        unnamed=("one player", "another"),
    ),
    SpecialRule(
        "balanced-nines",
        "nobody may ever have won two more 9s than another player",
        "This is checked after every trick.",
    ),
    SpecialRule(
        "balanced-ones",
        "nobody may ever have won two more 1s than another player",
        "This is checked after every trick. R1 does not count.",
    ),
    SpecialRule(
        "no-pink-or-submarine-leads",
        "nobody may lead a pink card or a submarine",
        "A leader who holds nothing else loses the mission.",
    ),
    SpecialRule(
        "first-winner-stays-ahead",
        "whoever wins trick 1 must always be alone in the lead on tricks",
        "This is checked after every trick, up to the last.",
    ),
    SpecialRule(
        "yellow-5-last",
        "Y5 must be the very last card played",
        "Anybody may win that trick. Y5 may not be the card that is left over.",
    ),
)
_BY_NAME = {rule.name: rule for rule in _RULES}


def special_rule(name: str | None) -> SpecialRule:
    return _BY_NAME[name or ""]


def role_objectives(
    rule: SpecialRule, table: Table, readings: Collection[str], role: int, seat: int
) -> tuple[Objective, ...]:
    """What the mission asks of `seat` if it is chosen for role number `role`."""
    first, last = 1, 1 << table.tricks - 1
    no_rocket = Between(Tricks(1 << seat, winning=ROCKETS), high=0)
    match rule.name:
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


def _crew_objectives(
    rule: SpecialRule,
    table: Table,
    readings: Collection[str],
    tasks: Sequence[Task],
    collector: int,
) -> list[Objective]:
    last = 1 << table.tricks - 1
    match rule.name:
        case "colour-one-wins":
            return [Between(Tricks(winning=RANK[1]), 1)]
        case "two-colour-ones-win":
            return [Between(Tricks(winning=RANK[1]), 2)]
        case "no-nine-wins":
            early = tasks and "stop-at-tasks" in readings
            until = card_set(task.card for task in tasks) if early else ALL_CARDS
            return [Between(Tricks(winning=RANK[9], until=until), high=0)]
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
            omega = next(BIT[task.card] for task in tasks if task.token == OMEGA)
            return [Between(Tricks(among=last, contains=(omega,)), 1)]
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
    rule: SpecialRule,
    table: Table,
    readings: Collection[str],
    tasks: Sequence[Task],
    collector: int,
) -> Ways:
    """What the rule asks apart from the roles. `collector` is the seat, if the rule has one."""
    if rule.name != "first-winner-stays-ahead":
        objectives = _crew_objectives(rule, table, readings, tasks, collector)
        return [tuple(objectives)] if objectives else []
    counts = [Tricks(1 << seat) for seat in range(table.seats)]
    return [
        (
            wins_all(seat, 1),
            *(Compare(own, other, 1, always=True) for other in counts if other != own),
        )
        for seat, own in enumerate(counts)
    ]
