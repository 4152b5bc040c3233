"""Faults in the set-up: the tokens, the owners, the roles, and the cards that change hands."""

from collections.abc import Sequence
from typing import get_args

from crew.model.cards import BIT, UNKNOWN, Card
from crew.model.errors import DealError, quoted
from crew.model.faults.table import dealt_face_down
from crew.model.faults.values import check_dealt, check_seat
from crew.model.language.message import Message, say
from crew.model.missions.task_cards import bars_captain, task_name
from crew.model.record import Record
from crew.model.setup import Handover, TokenChange


def check_token_change(record: Record) -> None:
    if record.tokens not in get_args(TokenChange):
        raise DealError(say("fault.token-change", given=quoted(record.tokens)), ("tokens",))
    if not record.special.token_change:
        raise DealError(say("fault.no-token-change"), ("tokens",))


def check_owners(record: Record) -> None:
    stated = [number for number, task in enumerate(record.tasks) if task.owner is not None]
    if len(stated) == len(record.tasks) or record.splits:
        return
    rule = record.draft.said(record.player)
    if record.draft.reopened().splits():
        raise DealError(say("fault.owners-unreachable"), ("tasks", stated[-1])).noting(rule)
    barred = [number for number, task in enumerate(record.tasks) if bars_captain(task)]
    place = ("tasks", barred[-1] if barred else len(record.tasks) - 1)
    raise DealError(say("fault.tasks-undraftable"), place).noting(rule, say("hint.replace-task"))


def check_roles(record: Record) -> None:
    def fault(message: Message) -> DealError:
        return DealError(message, ("roles",))

    wanted, mission = record.special.roles, record.mission
    if not mission:
        raise fault(say("fault.role-without-mission"))
    if len(record.roles) != wanted:
        raise fault(
            say("fault.role-count", mission=mission, wanted=wanted, count=len(record.roles))
        )
    for seat in record.roles:
        check_seat(record.seats, seat, "chosen", ("roles",))
        if record.may_be_chosen(seat):
            continue
        if seat == record.jarvis and record.special.silent:
            raise fault(say("fault.role-dummy", dummy=record.edition.dummy_name, mission=mission))
        raise fault(say("fault.role-commander", mission=mission, player=record.player(seat)))
    if len(set(record.roles)) != wanted:
        raise fault(say("fault.role-twice", mission=mission))


def check_handover(record: Record) -> None:
    def fault(message: Message) -> DealError:
        return DealError(message, ("handover",))

    if not record.edition.handover:
        raise fault(say("fault.handover-game"))
    if record.seats != 5:
        raise fault(say("fault.handover-players"))
    if record.mission and not record.logbook_page.handover:
        raise fault(say("fault.handover-mission", mission=record.mission))
    if (made := record.handover) is True:
        return
    if not isinstance(made, Handover):
        raise fault(say("fault.handover-shape"))
    if type(made.task) is not int or not 0 <= made.task < len(record.tasks):
        raise fault(say("fault.handover-task", given=quoted(made.task)))
    check_seat(record.seats, made.giver, "giver", ("handover",))
    if unowned := [task_name(task) for task in record.tasks if task.owner is None]:
        raise fault(say("fault.handover-unowned", tasks=unowned))
    if (task := record.tasks[made.task]).owner == made.giver:
        raise fault(
            say("fault.handover-kept", player=record.player(made.giver), task=task_name(task))
        )


def _check_one_each(record: Record, cards: Sequence[Card], what: str) -> None:
    place = (what,)
    if len(cards) != record.seats:
        raise DealError(
            say("fault.one-card-each", what=what, hands=record.seats, count=len(cards)), place
        )
    for card in cards:
        if card != UNKNOWN:
            check_dealt(record, card, place)


def check_signal(record: Record) -> None:
    def fault(message: Message) -> DealError:
        return DealError(message, ("distress",))

    if record.distress is True:
        return
    if not (signal := record.signal) or signal.direction not in ("left", "right"):
        raise fault(say("fault.signal-direction"))
    _check_one_each(record, signal.cards, "distress")
    if record.begun:  # until then, the cards may have yet to be picked
        check_dummy_passes(record)
    dummy, jarvis = record.edition.dummy_name, record.jarvis
    for seat, card in enumerate(signal.cards):
        if card == UNKNOWN:
            continue
        if card not in record.hands[seat] and (seat == jarvis or seat not in record.holders(card)):
            raise fault(say("fault.signal-not-held", player=record.player(seat), card=card))
        if signal.cards.count(card) > 1:
            raise fault(say("fault.passed-twice", card=card))
        if card[0] == "R":
            raise fault(say("fault.signal-rocket", card=card, rocket=record.edition.suit("R")))
        if seat == jarvis and card in dealt_face_down(record):
            raise fault(say("fault.signal-face-down", dummy=dummy, card=card))


def check_dummy_passes(record: Record) -> None:
    """The cards that JARVIS passes and gets lie face up."""
    signal, jarvis = record.signal, record.jarvis
    for seat, card in enumerate(signal.cards if signal else ()):
        if signal and card == UNKNOWN and jarvis in (seat, (seat + signal.step) % record.seats):
            dummy = record.edition.dummy_name
            message = say("fault.signal-unknown", dummy=dummy, passes=seat == jarvis)
            raise DealError(message, ("distress",))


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
    def fault(message: Message) -> DealError:
        return DealError(message, ("draws",))

    if not record.special.draw:
        raise fault(say("fault.no-draw"))
    _check_one_each(record, record.draws, "draws")
    face_down, refilled = dealt_face_down(record), record.refilled
    for seat, card in enumerate(record.draws):
        if card == UNKNOWN:
            continue
        if not _may_hold(record, seat, card) or (card in face_down and seat != record.jarvis):
            raise fault(say("fault.draw-not-held", card=card, player=record.player(seat)))
        if record.draws.count(card) > 1:
            raise fault(say("fault.drawn-twice", card=card))
        passed = record.signal and card in record.signal.cards
        if not BIT[card] & sum(record.held) and not passed:
            continue
        if seat == record.jarvis and card not in face_down:
            raise fault(say("fault.draw-face-up", card=card))
        if seat == record.jarvis and refilled:
            raise fault(say("fault.draw-other-column", top=refilled, card=card))
