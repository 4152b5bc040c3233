"""The choices before the first card: owners, predictions, roles, the signal and the hand-over."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from operator import eq
from typing import NamedTuple

from crew.cli.app.api.choices import Button, Change, Menu, handed_back, players_of, possible
from crew.cli.app.api.games import own_seat, play_of
from crew.model.builder import Builder, after
from crew.model.cards import UNKNOWN, Card, cards_in
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.events import Passed, Predicted
from crew.model.formats.json_writer import Json
from crew.model.language.message import Seat, say
from crew.model.missions.task_cards import cards_by_id, task_name
from crew.model.referee.setup import owners_warning
from crew.model.setup import Direction, Signal, Task

_TERRAINS = (None, 1, 4, 7)  # the lowest rank of each kind


class SetUp(NamedTuple):
    tasks: Sequence[Sequence[Menu]]  # by task
    others: Sequence[Menu]


def set_up_of(game: Json, deal: Deal) -> SetUp:
    """Only a deal that is to be solved can leave the signal or the hand-over to the solver."""
    aim, terrain = game["aim"], game["terrain"]
    solving = aim == "solve" and not play_of(game)
    players = players_of(deal, own_seat(game))
    tasks = [list(_task_choices(deal, number, players)) for number in range(len(deal.tasks))]
    others = [*_roles(deal, players), *_signal(deal, solving, players)]
    if not deal.draft.handed_over and (
        deal.handover or (solving and possible(with_handover, deal, True))
    ):
        options = [
            Button(say("door.set-up.handover-way", allowed=w), ("handover", w), deal.handover == w)
            for w in (False, True)
        ]
        others.append(Menu(say("door.set-up.handover"), options, say("door.set-up.handover-note")))
    if aim == "advise" and deal.logbook_page.talk_limit == "unfamiliar-terrain":
        options = [
            Button(say("door.set-up.terrain-rank", rank=r or 0), ("terrain", r), terrain == r)
            for r in _TERRAINS
        ]
        others.append(Menu(say("door.set-up.terrain"), options))
    return SetUp(tasks, others)


def _one_of(
    deal: Deal, act: tuple[str, int], now: int | None, labels: Iterable[Seat | str], change: Change
) -> list[Button]:
    """Numbered from 0. To tap the chosen one leaves the choice open again."""
    return [
        Button(label, (*act, None), chosen=True)
        if value == now
        else Button(label, (*act, value), off=not possible(change, deal, act[1], value))
        for value, label in enumerate(labels)
    ]


def _task_choices(deal: Deal, number: int, players: Sequence[Seat]) -> Iterator[Menu]:
    task = deal.tasks[number]
    owners = _one_of(deal, ("owner", number), task.owner, players, with_owner)
    yield Menu(say("door.set-up.owner", task=task_name(task)), owners)
    if task.id and cards_by_id()[task.id].predicts:
        tricks = map(str, range(deal.tricks + 1))
        guesses = _one_of(deal, ("predict", number), task.prediction, tricks, with_prediction)
        title = say("door.set-up.prediction", task=task_name(task))
        yield Menu(title, guesses, say("door.set-up.predicted"))


def _with_tasks(deal: Deal, tasks: Sequence[Task]) -> Deal:
    changed = replace(deal, tasks=tuple(tasks), handover=deal.handover is True)
    # A file may state any owners, but the app takes only possible ones.
    if warning := owners_warning(changed):
        raise DealError(warning)
    return changed


def with_owner(deal: Deal, number: int, seat: int | None) -> Deal:
    """If `seat` has no room for the task, one of its others goes to the former owner."""
    tasks, former = list(deal.tasks), deal.tasks[number].owner
    tasks[number] = replace(tasks[number], owner=seat)
    tries = [tasks]
    tries += (
        [*tasks[:other], replace(task, owner=former), *tasks[other + 1 :]]
        for other, task in enumerate(tasks)
        if task.owner == seat and other != number
    )
    shares = deal.draft.shares
    if deal.mission and shares and all(max(share) == len(tasks) for share in shares):
        # One player takes them all, though among five a single one may then be handed over.
        handed = deal.draft.may_hand_over and None not in (seat, former)
        tries = [*tries[:handed], [replace(task, owner=seat) for task in tasks]]
    for each in tries[:-1]:
        with suppress(DealError):
            return _with_tasks(deal, each)
    return _with_tasks(deal, tries[-1])


def with_prediction(deal: Deal, number: int, tricks: int | None) -> Deal:
    return after(deal, Predicted(number, tricks))


def _roles(deal: Deal, players: Sequence[Seat]) -> Iterator[Menu]:
    for role in range(deal.special.roles):
        now = deal.roles[role] if deal.roles else None
        options = _one_of(deal, ("role", role), now, players, with_role)
        which = ("first", "last")[role] if deal.special.roles > 1 else ""
        yield Menu(say("door.set-up.role", role=which), options)


def with_role(deal: Deal, role: int, seat: int | None) -> Deal:
    """A deal states all its roles or none, so any other role stays as near as it can."""
    if seat is None:
        return replace(deal, roles=())
    fitting = (r for r in permutations(range(deal.seats), deal.special.roles) if r[role] == seat)
    nearest = max(fitting, key=lambda r: (sum(map(eq, r, deal.roles)), len({*r} & {*deal.roles})))
    try:
        return replace(deal, roles=nearest)
    except DealError as error:
        if error.code != "fault.role-commander":
            raise
        # Its remedy is for a file.
        chooser = deal.player(deal.commander)
        raise DealError(say("door.set-up.not-commander", player=chooser)) from error


def with_handover(deal: Deal, wanted: bool) -> Deal:
    return replace(deal, handover=wanted)


def _signal(deal: Deal, solving: bool, players: Sequence[Seat]) -> Iterator[Menu]:
    signal = deal.distress
    now = signal.direction if isinstance(signal, Signal) else signal
    ways: list[bool | str] = [False, "left", "right", *[True] * (solving or now is True)]
    options = [Button(say("door.set-up.signal-way", way=w), ("signal", w), w == now) for w in ways]
    yield Menu(say("door.set-up.signal"), options)
    if isinstance(signal, Signal):
        for seat, passed in enumerate(signal.cards):
            cards = [
                Button(card, ("pass", seat, card), card == passed)
                for card in (*cards_in(deal.deck), UNKNOWN)
                if possible(with_passed, deal, seat, card)
            ]
            taker = players[(seat + signal.step) % deal.seats]
            title = say("door.set-up.passed", giver=players[seat], taker=taker)
            yield Menu(title, cards, cards=True)


def with_signal(deal: Deal, way: bool | Direction) -> Deal:
    if isinstance(way, bool):
        return replace(deal, distress=way)
    cards = [UNKNOWN] * deal.seats
    if isinstance(deal.distress, Signal):
        cards = list(deal.distress.cards)
    if (jarvis := deal.jarvis) is not None:  # these two lie face up, so they cannot be unknown
        for seat in (jarvis, (jarvis - Signal(way, ()).step) % deal.seats):
            hand = deal.covers if seat == jarvis else deal.hands[seat]
            spare = [c for c in cards_in(deal.deck & ~sum(deal.held)) if UNKNOWN in hand]
            passable = [card for card in (*hand, *spare) if card[0] not in ("R", UNKNOWN)]
            if cards[seat] == UNKNOWN and passable:
                cards[seat] = min(passable, key=deal.played.__contains__)
    return replace(deal, distress=Signal(way, tuple(cards)))


def with_passed(deal: Deal, seat: int, card: Card) -> Deal:
    if not (signal := deal.signal):
        raise DealError(say("door.set-up.no-signal"))
    hands = handed_back(deal, card, seat, (seat + signal.step) % deal.seats)
    return Builder.of(deal).add(Passed(seat, card, signal.direction)).deal(hands=hands)
