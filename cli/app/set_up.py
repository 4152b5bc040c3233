"""The choices before the first card: owners, predictions, roles, the signal and the hand-over."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from crew.cli.app.choices import Choice, Option, possible
from crew.model.cards import UNKNOWN, Card, cards_in
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.missions.task_cards import cards_by_id
from crew.model.referee.setup import owners_warning
from crew.model.setup import Direction, Signal, Task
from crew.solver.advice.advise import duty_words

ANYONE = "Open"
_TERRAINS = {"Not known": None, "1 to 3": 1, "4 to 6": 4, "7 to 9": 7}


class SetUp(NamedTuple):
    tasks: Sequence[Sequence[Choice]]  # by task
    others: Sequence[Choice]


def set_up_of(deal: Deal, aim: str, terrain: int | None) -> SetUp:
    """Only a deal that is to be solved can leave the signal or the hand-over to the solver."""
    solving = aim == "solve" and not deal.begun
    tasks = [list(_task_choices(deal, number)) for number in range(len(deal.tasks))]
    others = [*_roles(deal), *_signal(deal, solving)]
    if deal.handover or (solving and possible(with_handover, deal, True)):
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


def _seats(deal: Deal) -> list[tuple[int | None, str]]:
    return [*((seat, deal.name(seat)) for seat in range(deal.seats)), (None, ANYONE)]


def _task_choices(deal: Deal, number: int) -> Iterator[Choice]:
    task = deal.tasks[number]
    owners = [
        Option(name, ("owner", number, seat), task.owner == seat)
        for seat, name in _seats(deal)
        if task.owner == seat or possible(with_owner, deal, number, seat)
    ]
    yield Choice("Owner", owners)
    if task.id and cards_by_id()[task.id].predicts:
        guesses = [
            Option(ANYONE if n is None else str(n), ("predict", number, n), task.prediction == n)
            for n in (*range(deal.tricks + 1), None)
        ]
        yield Choice("Prediction", guesses)


def _with_tasks(deal: Deal, tasks: Sequence[Task]) -> Deal:
    changed = replace(deal, tasks=tuple(tasks))
    if warning := owners_warning(changed):
        raise DealError(warning)
    return changed


def with_owner(deal: Deal, number: int, seat: int | None) -> Deal:
    """If `seat` has no room for the task, one of its others goes to the former owner."""
    tasks, former = list(deal.tasks), deal.tasks[number].owner
    tasks[number] = replace(tasks[number], owner=seat)
    tries = [tasks]
    if former is not None:
        tries += (
            [*tasks[:other], replace(task, owner=former), *tasks[other + 1 :]]
            for other, task in enumerate(tasks)
            if task.owner == seat and other != number
        )
    if seat is not None:
        # Some missions give all the tasks to one player.
        whole = [replace(task, owner=seat) for task in tasks]
        alone = all(max(share) == len(tasks) for share in deal.draft.shares)
        tries = [whole, *tries] if alone and deal.draft.shares and deal.mission else tries
    for each in tries[:-1]:
        with suppress(DealError):
            return _with_tasks(deal, each)
    return _with_tasks(deal, tries[-1])


def with_prediction(deal: Deal, number: int, tricks: int | None) -> Deal:
    tasks = list(deal.tasks)
    tasks[number] = replace(tasks[number], prediction=tricks)
    return replace(deal, tasks=tuple(tasks))


def _roles(deal: Deal) -> Iterator[Choice]:
    for role in range(deal.special.roles):
        now = deal.roles[role] if deal.roles else None
        options = [
            Option(name, ("role", role, seat), now == seat)
            for seat, name in _seats(deal)
            if now == seat or possible(with_role, deal, role, seat)
        ]
        two = deal.special.roles > 1
        yield Choice(f"Who wins {duty_words(deal, role)}" if two else "The chosen player", options)


def with_role(deal: Deal, role: int, seat: int | None) -> Deal:
    """A deal states all its roles or none, so any other role stays as near as it can."""
    if seat is None:
        return replace(deal, roles=())
    fitting = (r for r in permutations(range(deal.seats), deal.special.roles) if r[role] == seat)
    return replace(deal, roles=max(fitting, key=lambda r: len({*r} & {*deal.roles})))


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
                cards[seat] = passable[0]
    return replace(deal, distress=Signal(way, tuple(cards)))


def with_passed(deal: Deal, seat: int, card: Card) -> Deal:
    """A card that was entered in the hand that got it goes back to the one that was dealt it."""
    if not isinstance(signal := deal.distress, Signal):
        raise DealError("there is no distress signal")
    hands, taker = [list(hand) for hand in deal.hands], (seat + signal.step) % deal.seats
    movable = card != UNKNOWN and deal.jarvis not in (seat, taker)
    if movable and card in hands[taker] and UNKNOWN in hands[seat]:
        hands[taker][hands[taker].index(card)] = UNKNOWN
        hands[seat][hands[seat].index(UNKNOWN)] = card
    cards = (*signal.cards[:seat], card, *signal.cards[seat + 1 :])
    return replace(deal, hands=tuple(map(tuple, hands)), distress=replace(signal, cards=cards))
