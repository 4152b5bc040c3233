"""The choices before the first card: owners, predictions, roles, the signal and the hand-over."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from operator import eq
from typing import NamedTuple

from crew.cli.app.choices import Change, Choice, Option, handed_back, possible
from crew.cli.app.games import play_of
from crew.model.builder import Builder, after
from crew.model.cards import UNKNOWN, Card, cards_in
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.events import Passed, Predicted
from crew.model.formats.json_writer import Json
from crew.model.missions.task_cards import cards_by_id
from crew.model.referee.setup import owners_warning
from crew.model.setup import Direction, Signal, Task
from crew.solver.advice.advise import duty_words

_TERRAINS = {"Not known": None, "1 to 3": 1, "4 to 6": 4, "7 to 9": 7}


class SetUp(NamedTuple):
    tasks: Sequence[Sequence[Choice]]  # by task
    others: Sequence[Choice]


def set_up_of(game: Json, deal: Deal) -> SetUp:
    """Only a deal that is to be solved can leave the signal or the hand-over to the solver."""
    aim, terrain = game["aim"], game["terrain"]
    solving = aim == "solve" and not play_of(game)
    tasks = [list(_task_choices(deal, number)) for number in range(len(deal.tasks))]
    others = [*_roles(deal), *_signal(deal, solving)]
    if not deal.draft.handed_over and (
        deal.handover or (solving and possible(with_handover, deal, True))
    ):
        options = [
            Option(label, ("handover", wanted), deal.handover == wanted)
            for label, wanted in (("No", False), ("If it helps", True))
        ]
        note = "If a task was handed over, give it its final owner."
        others.append(Choice("Hand one task over", options, note))
    if aim == "advise" and deal.logbook_page.talk_limit == "unfamiliar-terrain":
        options = [Option(k, ("terrain", v), terrain == v) for k, v in _TERRAINS.items()]
        others.append(Choice("The card drawn for the terrain", options))
    return SetUp(tasks, others)


def _one_of(
    deal: Deal, act: tuple[str, int], now: int | None, labels: Iterable[str], change: Change
) -> list[Option]:
    """Numbered from 0. To tap the chosen one leaves the choice open again."""
    return [
        Option(label, (*act, None), chosen=True)
        if value == now
        else Option(label, (*act, value), off=not possible(change, deal, act[1], value))
        for value, label in enumerate(labels)
    ]


def _task_choices(deal: Deal, number: int) -> Iterator[Choice]:
    task, names = deal.tasks[number], map(deal.name, range(deal.seats))
    yield Choice("Owner", _one_of(deal, ("owner", number), task.owner, names, with_owner))
    if task.id and cards_by_id()[task.id].predicts:
        tricks = map(str, range(deal.tricks + 1))
        guesses = _one_of(deal, ("predict", number), task.prediction, tricks, with_prediction)
        yield Choice("Prediction", guesses)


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


def _roles(deal: Deal) -> Iterator[Choice]:
    for role in range(deal.special.roles):
        now = deal.roles[role] if deal.roles else None
        names = map(deal.name, range(deal.seats))
        options = _one_of(deal, ("role", role), now, names, with_role)
        two = deal.special.roles > 1
        yield Choice(f"Who wins {duty_words(deal, role)}" if two else "The chosen player", options)


def with_role(deal: Deal, role: int, seat: int | None) -> Deal:
    """A deal states all its roles or none, so any other role stays as near as it can."""
    if seat is None:
        return replace(deal, roles=())
    fitting = (r for r in permutations(range(deal.seats), deal.special.roles) if r[role] == seat)
    nearest = max(fitting, key=lambda r: (sum(map(eq, r, deal.roles)), len({*r} & {*deal.roles})))
    return replace(deal, roles=nearest)


def with_handover(deal: Deal, wanted: bool) -> Deal:
    return replace(deal, handover=wanted)


def _signal(deal: Deal, solving: bool) -> Iterator[Choice]:
    signal = deal.distress
    now = signal.direction if isinstance(signal, Signal) else signal
    ways = {"No": False, "If it helps": True, "To the left": "left", "To the right": "right"}
    options = [
        Option(label, ("signal", way), way == now)
        for label, way in ways.items()
        if way is not True or solving or now is True
    ]
    yield Choice("Distress signal", options)
    if isinstance(signal, Signal):
        for seat, passed in enumerate(signal.cards):
            cards = [
                Option(card, ("pass", seat, card), card == passed)
                for card in (*cards_in(deal.deck), UNKNOWN)
                if possible(with_passed, deal, seat, card)
            ]
            taker = deal.name((seat + signal.step) % deal.seats)
            yield Choice(f"{deal.name(seat)} passes to {taker}", cards, cards=True)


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
        raise DealError("there is no distress signal")
    hands = handed_back(deal, card, seat, (seat + signal.step) % deal.seats)
    return Builder.of(deal).add(Passed(seat, card, signal.direction)).deal(hands=hands)
