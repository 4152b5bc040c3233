"""Who may own what: the draft, the commander's two methods, the hand-over and the roles."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import combinations, permutations
from operator import le, or_
from typing import Literal, NamedTuple, TypeAlias, get_args

from crew.model.cards import indices
from crew.model.language.message import Message, Seat, say, together
from crew.model.missions.task_cards import bars_captain, cards_by_id, task_name
from crew.model.setup import Handover, Task

Allocation: TypeAlias = Literal[
    "draft",
    "decision",
    "distribution",
    # Mission Deep Sea's:
    "draft-with-passing",
    "hardest-first",
    "without-captain",
    "one-seat",
    "two-seats",
    "free",
]
ALLOCATIONS = {name: say(f"allocation.{name}") for name in get_args(Allocation)}
DRAFTS = ("draft", "draft-with-passing", "hardest-first", "without-captain")
FACE_DOWN = ("decision", "distribution")  # the commander chooses before all tasks are seen
Share: TypeAlias = tuple[int, ...]  # how many tasks each seat ends with


class Split(NamedTuple):
    """A family of allocations: duty i goes to a seat in `owners[i]`, with one of `shares`."""

    owners: tuple[int, ...]
    shares: tuple[Share, ...] = ()  # empty: any
    handover: Handover | None = None


def any_split(splits: Sequence[Split]) -> tuple[int, ...]:
    """For each duty, the seats that get it in any of `splits`."""
    owners = splits[0].owners
    for split in splits[1:]:
        owners = tuple(map(or_, owners, split.owners))
    return owners


@cache
def shares_of(allocation: Allocation, tasks: int, seats: int, commander: int) -> tuple[Share, ...]:
    table = range(seats)
    each, extra = divmod(tasks, seats)
    match allocation:
        case "draft":
            return (tuple(each + ((seat - commander) % seats < extra) for seat in table),)
        case "decision":
            return tuple(tuple(tasks * (s == t) for s in table) for t in table if t != commander)
        case "distribution":
            return tuple(
                tuple(each + (s in lucky) for s in table) for lucky in combinations(table, extra)
            )
        case "draft-with-passing" | "hardest-first":
            # With fewer tasks than seats, passing lets any seats be the ones that take one.
            return shares_of("draft" if each else "distribution", tasks, seats, commander)
        case "without-captain":
            others = shares_of("draft-with-passing", tasks, seats - 1, commander % (seats - 1))
            return tuple((*share[:commander], 0, *share[commander:]) for share in others)
        case "one-seat":
            return tuple(tuple(tasks * (s == t) for s in table) for t in table)
        case "two-seats":
            return tuple(
                tuple(some * (s == a) + (tasks - some) * (s == b) for s in table)
                for a, b in combinations(table, 2)
                for some in range(1, tasks)
            )
        case "free":
            return ()


def _moved(shares: Iterable[Share], giver: int, taker: int) -> tuple[Share, ...]:
    return tuple(
        tuple(count - (seat == giver) + (seat == taker) for seat, count in enumerate(share))
        for share in shares
        if share[giver]
    )


@cache
def _after_handover(shares: tuple[Share, ...]) -> tuple[Share, ...]:
    """The shares that only a hand-over reaches."""
    moves = permutations(range(len(shares[0])), 2)
    return tuple(sorted({s for move in moves for s in _moved(shares, *move)} - set(shares)))


# A deal asks when it is built and again when it is compiled, and a batch repeats itself.
@lru_cache(maxsize=1024)
def fitting(shares: tuple[Share, ...], owners: tuple[int, ...]) -> tuple[Share, ...]:
    """The shares that give each seat the duties that only it can take, and no more than it can."""
    table = range(len(shares[0]) if shares else 0)
    least = [owners.count(1 << seat) for seat in table]
    most = [sum([seats >> seat & 1 for seats in owners]) for seat in table]
    return tuple([s for s in shares if all(map(le, least, s)) and all(map(le, s, most))])


def role_split(count: int, stated: Sequence[int], seats: int, barred: int) -> Split:
    """Who may be the `count` chosen players of a mission. A single one is never `barred`."""
    anybody = (1 << seats) - 1
    if stated:
        return Split(tuple(1 << seat for seat in stated))
    if count == 1:
        return Split((sum([1 << seat for seat in range(seats) if seat != barred]),))
    return Split((anybody, anybody), shares_of("distribution", 2, seats, 0))


class Draft(NamedTuple):
    """The sharing out of a deal's tasks, by whichever allocation."""

    allocation: Allocation
    tasks: tuple[Task, ...]
    seats: int
    commander: int
    may_hand_over: bool  # the mission allows it, and there are five players
    handover: bool | Handover  # the one that was made, or True if the owners are as drafted

    @property
    def shares(self) -> tuple[Share, ...]:
        return shares_of(self.allocation, len(self.tasks), self.seats, self.commander)

    @property
    def handed_over(self) -> bool:
        """Whether the hand-over was made: it is stated, or only it can give the stated owners."""
        if isinstance(self.handover, Handover) or not self.may_hand_over:
            return isinstance(self.handover, Handover)
        shares, stated = self.shares, self._stated()
        return not fitting(shares, stated) and bool(fitting(_after_handover(shares), stated))

    @property
    def handover_open(self) -> bool:
        return self.handover is True and not self.handed_over

    def reopened(self) -> "Draft":
        """Before any task was taken."""
        tasks = tuple([replace(task, owner=None) for task in self.tasks])
        return self._replace(tasks=tasks, handover=self.handover is True)

    def _stated(self) -> tuple[int, ...]:
        anybody = (1 << self.seats) - 1
        return tuple([anybody if task.owner is None else 1 << task.owner for task in self.tasks])

    def splits(self) -> list[Split]:
        """Every allocation that agrees with the stated owners, plainest first; perhaps none."""
        anybody, stated = (1 << self.seats) - 1, self._stated()
        found = self._drafted(stated) if anybody in stated else [Split(stated)]
        if self.handover_open and any(seats != anybody for seats in stated):
            return [*found, *(split for drafted in found for split in self._handovers(drafted))]
        handing = anybody in stated and (self.handover_open or self.may_hand_over)
        if handing and (shares := fitting(_after_handover(self.shares), stated)):
            found.append(Split(stated, shares))
        return found

    def _drafted(self, stated: Sequence[int]) -> list[Split]:
        captain = 1 << self.commander
        pairs = zip(stated, self.tasks, strict=True)
        owners = tuple([seats & ~captain if bars_captain(task) else seats for seats, task in pairs])
        if self.allocation == "free":
            return [Split(owners)]
        families = [owners]
        if self.allocation == "hardest-first" and (hardest := self.hardest()):
            firsts = (task for task in hardest if owners[task] & captain)
            families = [(*owners[:task], captain, *owners[task + 1 :]) for task in firsts]
        fitted = (Split(family, fitting(self.shares, family)) for family in families)
        return [split for split in fitted if split.shares]

    def hardest(self) -> list[int]:
        """The most difficult of the tasks that the captain may take."""
        cards = enumerate(cards_by_id()[task.id] for task in self.tasks)
        points = {i: card.difficulty[self.seats] for i, card in cards if not card.not_captain}
        return [task for task in points if points[task] == max(points.values())]

    def _handovers(self, drafted: Split) -> Iterable[Split]:
        for task, owners in enumerate(drafted.owners):
            before, after = drafted.owners[:task], drafted.owners[task + 1 :]
            for giver in indices(owners):
                handover, others = Handover(task, giver), (1 << self.seats) - 1 - (1 << giver)
                if not drafted.shares:  # then one family serves every taker
                    yield Split((*before, others, *after), (), handover)
                    continue
                for taker in indices(others):
                    final = (*before, 1 << taker, *after)
                    if shares := fitting(_moved(drafted.shares, giver, taker), final):
                        yield Split(final, shares, handover)

    def implied_handover(self, owners: Sequence[int]) -> Handover | None:
        """The hand-over behind these final owners, if the allocation alone cannot reach them."""
        stated = [task.owner is not None for task in self.tasks]
        share, base = tuple(map(owners.count, range(self.seats))), self.shares
        if all(stated) or not base or share in base:
            return None
        # A task that the input left open is the more natural one to have changed hands.
        for task in sorted(range(len(owners)), key=stated.__getitem__):
            for giver in range(self.seats):
                if _moved([share], owners[task], giver)[0] in base:
                    return Handover(task, giver)
        return None

    def said(self, player: Callable[[int], Seat]) -> Message:
        """How the tasks are shared out, in whole sentences."""
        sentences, shares = [ALLOCATIONS[self.allocation]], self.shares
        if len(shares) == 1:
            counts = enumerate(say("count.tasks", count=count) for count in shares[0])
            each = [say("sharing.share", player=player(seat), tasks=n) for seat, n in counts]
            sentences.append(say("sharing.gives", shares=each))
        if barred := [task_name(task) for task in self.tasks if bars_captain(task)]:
            sentences.append(say("sharing.not-captain", tasks=barred))
        return together(*sentences)
