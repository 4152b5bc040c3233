"""What the alternatives of a choice are called in a sentence, after "with"."""

from crew.model.deal import Deal
from crew.model.language.message import Message, say
from crew.model.missions.task_cards import task_name
from crew.model.missions.tokens import Tokens
from crew.model.setup import Communication, Signal, Task
from crew.solver.advice.answers import Handing, Passing


def duty(deal: Deal, number: int) -> Message:
    if deal.tasks:
        return task_name(deal.tasks[number])
    return say("advice.role", role=("first", "last")[number] if deal.special.roles > 1 else "")


def pick(deal: Deal, number: int | None) -> Message:
    return say("advice.passing") if number is None else duty(deal, number)


def changed(deal: Deal, laid: Tokens) -> tuple[Task, Task]:
    """The two tasks of a token change. The first has a token."""
    pair = (task for task, token in zip(deal.tasks, laid, strict=True) if task.token != token)
    first, second = sorted(pair, key=lambda task: not task.token)
    return first, second


def tokens(deal: Deal, laid: Tokens | None) -> Message:
    if laid is None:
        return say("advice.no-change")
    first, second = changed(deal, laid)
    return say("advice.change", first=first.card, second=second.card, swap=bool(second.token))


def answer(yes: bool) -> Message:
    return say("advice.answering", yes=yes)


def handing(deal: Deal, handed: Handing | None) -> Message:
    if handed is None:
        return say("advice.no-handover")
    return say("advice.handing", card=deal.tasks[handed.task].card, player=deal.player(handed.to))


def taker(deal: Deal, seat: int, passed: Passing) -> int:
    return (seat + Signal(passed.direction, ()).step) % deal.seats


def passing(deal: Deal, seat: int, passed: Passing | None) -> Message:
    if passed is None:
        return say("advice.no-signal")
    return say("advice.signal", card=passed.card, player=deal.player(taker(deal, seat, passed)))


def shown(sign: Communication | None) -> Message:
    return say("advice.shown", card=sign.card) if sign else say("advice.silence")
