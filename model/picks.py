"""Whose turn it is to take a duty, and who has passed.

Every allocation is read as a draft: the seats take turns from the commander on, and each takes a
duty or passes for good, in any way that leaves a legal allocation. A deal states only the picks,
so a seat whose turn went by without one has passed. Where the table takes no such turns, the seat
that asks for advice speaks first.
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Protocol, TypeAlias, TypeVar

from crew.model.deal import Deal
from crew.model.missions.allocation import DRAFTS, FACE_DOWN, Share, Split, any_split, fitting
from crew.model.setup import Handover

Owners: TypeAlias = Sequence[int | None]  # by duty: the tasks, or else the roles


class _Family(Protocol):
    @property
    def shares(self) -> tuple[Share, ...]: ...
    @property
    def handover(self) -> Handover | None: ...


Family = TypeVar("Family", bound=_Family)


def drafted(deal: Deal, families: Sequence[Family]) -> Sequence[Family]:
    """Those that need no hand-over, unless the stated owners do."""
    shares = set(deal.draft.shares)
    return [f for f in families if shares.issuperset(f.shares) and not f.handover] or families


def stated_owners(deal: Deal) -> list[int | None]:
    if deal.tasks:
        return [task.owner for task in deal.tasks]
    return [*deal.roles] or [None] * deal.special.roles


def open_duties(deal: Deal) -> bool:
    return not deal.played and None in stated_owners(deal)


def next_picker(deal: Deal) -> int:
    owners, seats = stated_owners(deal), range(deal.seats)
    turns = [_turn(deal, owners, seat) for seat in seats]
    last_pick = max(turns) - deal.seats

    def can_take(seat: int) -> bool:
        masks = open_owners(deal, owners, passed_before(deal, owners, seat))
        duties = (duty for duty, owner in enumerate(owners) if owner is None)
        return any(_possible(deal, taking(masks, duty, seat)) for duty in duties)

    return min(seats, key=lambda seat: (not can_take(seat), turns[seat] < last_pick, turns[seat]))


def legal_picks(deal: Deal) -> list[tuple[int, int]]:
    """Each task with a seat that may take it now. In a draft, those before that seat then pass."""
    owners, seats = stated_owners(deal), range(deal.seats)
    tasks = [task for task, owner in enumerate(owners) if owner is None]

    def picks(seat: int, passed: int) -> list[tuple[int, int]]:
        masks, choice = open_owners(deal, owners, passed), first_picks(deal, seat) or tasks
        return [(task, seat) for task in choice if _possible(deal, taking(masks, task, seat))]

    if not takes_turns(deal):
        return [pick for seat in seats for pick in picks(seat, 0)]
    turns = [_turn(deal, owners, seat) for seat in seats]
    to_come = [seat for seat in seats if turns[seat] >= max(turns) - deal.seats]
    before = [sum(1 << other for other in seats if turns[other] < turn) for turn in turns]
    # A deal may state picks out of turn, and then those who were skipped catch up.
    return [pick for s in to_come for pick in picks(s, before[s])] or picks(next_picker(deal), 0)


def pickers(deal: Deal) -> list[int]:
    """The seats that may take the next task. Each may only if those before it pass."""
    seats = {seat for _, seat in legal_picks(deal)} or {next_picker(deal)}
    return sorted(seats, key=lambda seat: _turn(deal, stated_owners(deal), seat))


def may_own(deal: Deal, task: int, seat: int) -> bool:
    """Whether any allocation that the mission allows gives `task` to `seat`."""
    return _fits(deal.splits, taking([-1] * len(deal.tasks), task, seat))


def first_picks(deal: Deal, seat: int) -> list[int]:
    """The only tasks with which `seat` may begin, if there is such a rule."""
    beginning = seat == deal.commander and all(task.owner != seat for task in deal.tasks)
    hardest = deal.logbook_page.allocation == "hardest-first" and beginning
    return (
        [task for task in deal.draft.hardest() if deal.tasks[task].owner is None] if hardest else []
    )


def takes_turns(deal: Deal) -> bool:
    return bool(deal.tasks) and deal.logbook_page.allocation in DRAFTS


def picked_in_turn(deal: Deal) -> bool:
    """Whether the stated owners tell what each seat chose, when it was its turn."""
    return takes_turns(deal) and not deal.draft.handed_over


def commander_chooses(deal: Deal) -> bool:
    """Whether the commander has yet to name the chosen player, or the next task's owner."""
    if deal.begun:
        return False
    if deal.special.roles == 1:
        return not deal.roles and all(task.owner is None for task in deal.tasks)
    return deal.logbook_page.allocation in FACE_DOWN and open_duties(deal)


def candidates(deal: Deal) -> list[int]:
    """The seats among which the commander chooses."""
    if deal.special.roles:
        seats = filter(deal.may_be_chosen, range(deal.seats))
        return [s for s in seats if s != deal.commander or "commander-may-be-chosen" in deal.rules]
    owners = stated_owners(deal)
    masks, duty = open_owners(deal, owners, 0), owners.index(None)
    return [seat for seat in range(deal.seats) if _possible(deal, taking(masks, duty, seat))]


def pick_choices(deal: Deal, owners: Owners, passed: int, seat: int) -> list[int | None]:
    """The duties that `seat` may take, and None if it may pass instead."""
    masks = open_owners(deal, owners, passed)
    unowned = first_picks(deal, seat) or [n for n, owner in enumerate(owners) if owner is None]
    duties: list[int | None] = [n for n in unowned if _possible(deal, taking(masks, n, seat))]
    may_pass = duties and _possible(deal, passing(masks, owners, 1 << seat))
    return [*duties, None] if may_pass else duties


def passed_before(deal: Deal, owners: Owners, seat: int) -> int:
    """The seats that have passed if the turn has come to `seat`."""
    turn = _turn(deal, owners, seat)
    passed = sum(1 << other for other in range(deal.seats) if _turn(deal, owners, other) < turn)
    masks = open_owners(deal, owners, 0)
    able = reduce(or_, (m for m, owner in zip(masks, owners, strict=True) if owner is None), 0)
    # A seat may ask out of turn, where those before it could not have passed.
    return passed & able if _possible(deal, passing(masks, owners, passed)) else 0


def open_owners(deal: Deal, owners: Owners, passed: int) -> tuple[int, ...]:
    """For each duty, the seats that may get it."""
    able = any_split(drafted(deal, deal.splits))
    return tuple(a & ~passed if o is None else 1 << o for a, o in zip(able, owners, strict=True))


def taking(masks: Sequence[int], duty: int, seat: int) -> tuple[int, ...]:
    return (*masks[:duty], masks[duty] & 1 << seat, *masks[duty + 1 :])


def passing(masks: Sequence[int], owners: Owners, seats: int) -> tuple[int, ...]:
    return tuple(m & ~seats if o is None else m for m, o in zip(masks, owners, strict=True))


def _turn(deal: Deal, owners: Owners, seat: int) -> int:
    """The number of the turn in which `seat` would take its next duty."""
    return owners.count(seat) * deal.seats + (seat - deal.commander) % deal.seats


def _possible(deal: Deal, masks: Sequence[int]) -> bool:
    return _fits(drafted(deal, deal.splits), masks)


def _fits(splits: Sequence[Split], masks: Sequence[int]) -> bool:
    for split in splits:
        owners = tuple(a & b for a, b in zip(split.owners, masks, strict=True))
        if all(owners) and (not split.shares or fitting(split.shares, owners)):
            return True
    return False
