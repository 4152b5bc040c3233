"""Faults in the set-up: the tokens, the owners, the roles, and the cards that change hands."""

from collections.abc import Sequence
from typing import get_args

from crew.model.cards import BIT, UNKNOWN, Card
from crew.model.english import count_of, listing
from crew.model.errors import DealError, Place
from crew.model.faults.table import dealt_face_down
from crew.model.faults.values import check_dealt, check_seat
from crew.model.missions.task_cards import bars_captain
from crew.model.record import Record
from crew.model.setup import Handover, TokenChange


def check_token_change(record: Record) -> None:
    if record.tokens not in get_args(TokenChange):
        message = f"the tokens are {listing(get_args(TokenChange), 'or')}"
        raise DealError(f"{message}, not {record.tokens!r:.40}", ("tokens",), "token-change")
    if not record.special.token_change:
        message = "only missions 23 and 40 of Planet Nine let the crew change the tokens"
        raise DealError(message, ("tokens",), "token-change")


def check_owners(record: Record) -> None:
    stated = [number for number, task in enumerate(record.tasks) if task.owner is not None]
    if len(stated) == len(record.tasks) or record.splits:
        return
    rule = record.draft.said(record.player)
    if record.draft.reopened().splits():
        message = f"the stated owners cannot come about: {rule}"
        raise DealError(message, ("tasks", stated[-1]), "owners-unreachable")
    barred = [number for number, task in enumerate(record.tasks) if bars_captain(task)]
    raise DealError(
        f"the tasks cannot be shared out: {rule}; the rulebook then has you replace a task with "
        "another of the same difficulty, at no cost",
        ("tasks", barred[-1] if barred else len(record.tasks) - 1),
        "tasks-undraftable",
    )


def check_roles(record: Record) -> None:
    def fault(message: str) -> DealError:
        return DealError(message, ("roles",), "roles")

    wanted, mission = record.special.roles, f"mission {record.mission}"
    if len(record.roles) != wanted:
        found = f"{count_of(wanted, 'chosen player')}, not {len(record.roles)}"
        raise fault(f"{mission if record.mission else 'a deal without a mission'} has {found}")
    for seat in record.roles:
        check_seat(record, seat, "the chosen player", ("roles",))
        if record.may_be_chosen(seat):
            continue
        if seat == record.jarvis and record.special.silent:
            never = f"{record.edition.dummy} never communicates"
            raise fault(f"{never}, so the silent player of {mission} is a person")
        raise fault(
            f"in {mission} the commander chooses another player, but {record.name(seat)} is the "
            "commander; the reading commander-may-be-chosen allows that"
        )
    if len(set(record.roles)) != wanted:
        raise fault(f"{mission} needs two different players")


def check_handover(record: Record) -> None:
    def fault(message: str) -> DealError:
        return DealError(message, ("handover",), "hand-over")

    if not record.edition.handover:
        raise fault(f"{record.edition.title} has no hand-over")
    if record.seats != 5:
        raise fault("only five players may hand a task over")
    if record.mission and not record.logbook_page.handover:
        raise fault(f"mission {record.mission} allows no hand-over")
    if (made := record.handover) is True:
        return
    if not isinstance(made, Handover):
        raise fault("the hand-over is open, or names its task and who gave it")
    if type(made.task) is not int or not 0 <= made.task < len(record.tasks):
        raise fault(f"there is no task {made.task!r:.20} to hand over; tasks count from 0")
    check_seat(record, made.giver, "the player who hands over", ("handover",))
    if unowned := [task.name for task in record.tasks if task.owner is None]:
        raise fault(f"the hand-over follows the draft, so state the owner of {listing(unowned)}")
    if (task := record.tasks[made.task]).owner == made.giver:
        giver = record.name(made.giver)
        raise fault(f"{giver} handed {task.name} over, so give the task to the player who got it")


def _check_one_each(record: Record, cards: Sequence[Card], what: str, place: Place) -> None:
    if len(cards) != record.seats:
        message = f"{what} takes one card a seat: {record.seats}, not {len(cards)}"
        raise DealError(message, place, "one-card-each")
    for card in cards:
        if card != UNKNOWN:
            check_dealt(record, card, place)


def check_signal(record: Record) -> None:
    def fault(message: str) -> DealError:
        return DealError(message, ("distress",), "signal")

    if record.distress is True:
        return
    if not (signal := record.signal) or signal.direction not in ("left", "right"):
        raise fault("a distress signal goes left or right")
    _check_one_each(record, signal.cards, "the distress signal", ("distress",))
    dummy, jarvis = record.edition.dummy, record.jarvis
    for seat, card in enumerate(signal.cards):
        if card == UNKNOWN:
            if jarvis in (seat, (seat + signal.step) % record.seats):
                which = f"the card that {dummy} {'passes' if seat == jarvis else 'gets'}"
                raise fault(f"{which} lies face up, so it cannot be unknown")
            continue
        if card not in record.hands[seat] and not (
            seat != jarvis and seat in record.holders(card) and signal.cards.count(card) == 1
        ):
            raise fault(f"{record.name(seat)} cannot pass {card} without being dealt it")
        if card[0] == "R":
            raise fault(f"{record.edition.rocket}s cannot be passed, and {card} is one")
        if seat == jarvis and card in dealt_face_down(record):
            raise fault(f"{dummy} cannot pass {card}, which lies face down")


def _may_hold(record: Record, seat: int, card: Card) -> bool:
    """Whether `seat` can hold `card` once the distress signal is over."""
    signal, seats = record.signal, record.seats
    if signal and card in signal.cards:
        return (signal.cards.index(card) + signal.step) % seats == seat
    if signal:
        unknown = signal.cards[(seat - signal.step) % seats :][:1] == (UNKNOWN,)
        steps = [signal.step] * unknown
    else:
        steps = [1, -1] if record.distress else []
    givers = [] if card[0] == "R" else [(seat - step) % seats for step in steps]
    return not {seat, *givers}.isdisjoint(record.holders(card))


def check_draws(record: Record) -> None:
    def fault(message: str) -> DealError:
        return DealError(message, ("draws",), "draw")

    if not record.special.draw:
        raise fault("only mission 12 has a draw")
    _check_one_each(record, record.draws, "the draw", ("draws",))
    face_down, refilled = dealt_face_down(record), record.refilled
    for seat, card in enumerate(record.draws):
        if card == UNKNOWN:
            continue
        if not _may_hold(record, seat, card) or record.draws.count(card) > 1:
            raise fault(f"{card} cannot be drawn from {record.name(seat)}, who lacks it")
        passed = record.signal and card in record.signal.cards
        if not BIT[card] & sum(record.held) and not passed:
            continue
        if (seat == record.jarvis) != (card in face_down):
            raise fault(f"the draw takes one of JARVIS's face-down cards, not {card}")
        if seat == record.jarvis and refilled:
            raise fault(f"the draw took the card under {refilled}, which is not {card}")
