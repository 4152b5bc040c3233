"""What a deal leaves out, and what was taken as given in reading it."""

from collections.abc import Collection
from functools import reduce

from crew.model import terms
from crew.model.cards import ALL_CARDS, cards_in
from crew.model.deal import Deal
from crew.model.language.message import Message, say, together
from crew.model.missions.task_cards import lacks_prediction, task_name
from crew.model.position import seated
from crew.model.setup import Task

ASSUMED_HEADING = say("assumed.heading")
ASSUMED_NOTE = say("assumed.note")
PILE_NOTE = say("assumed.pile-note")


def deck_words(deal: Deal) -> Message:
    """Whole sentences, for a deal with fewer cards than either of the game's decks."""
    absent = cards_in(ALL_CARDS & ~deal.deck)
    size = say("short-deck.size", count=deal.deck.bit_count())
    if len(absent) <= 5:
        return together(size, say("short-deck.absent", cards=absent))
    short = deal.seats < 5 and deal.tricks in (8, 10)[: 5 - deal.seats]
    return together(size, say("short-deck.hand-left-out") if short else None)


def assumed_tricks(deal: Deal) -> list[Message]:
    """Each trick with its players, legal or not, if a reader took them from the typed order."""
    return [
        say(
            "assumed.trick",
            turns=[say("assumed.turn", player=deal.player(s), card=c) for s, c in t],
        )
        for t in (seated(deal) if deal.order_assumed else ())
    ]


def unstated_words(deal: Deal) -> list[Message]:
    """What the deal does not state of its tasks, as nouns: "who took the B7 task"."""
    tasks = [deal.tasks[number] for number in deal.unstated]
    if len(tasks) > 1 and tasks[0].card:
        return [say("unstated.owners", cards=[task.card for task in tasks])]
    return [_unstated(deal, task) for task in tasks]


def _unstated(deal: Deal, task: Task) -> Message:
    if task.owner is not None:
        return say("unstated.prediction", owner=deal.player(task.owner))
    both = lacks_prediction(task)
    return say("unstated.owner-and-prediction" if both else "unstated.owner", task=task_name(task))


def condition_words(deal: Deal, blank: Task, filled: Collection[Task]) -> Message:
    """The sentence that `blank` was any one of those `filled` in. After "if", use its form `if`."""
    guesses: dict[int, set[int]] = {}
    for task in sorted(filled, key=lambda task: task.owner or 0):
        guesses.setdefault(task.owner or 0, set()).add(task.prediction or 0)
    name = task_name(blank)
    if not lacks_prediction(blank):
        return say("condition.took", owners=map(deal.player, guesses), task=name)

    def predicted(seat: int) -> Message:
        *fewer, most = sorted(guesses[seat])
        owner, tricks = deal.player(seat), (*fewer, terms.tricks(most))
        if blank.owner is None:
            return say("condition.took-and-predicted", owner=owner, task=name, tricks=tricks)
        return say("condition.predicted", owner=owner, tricks=tricks)

    return reduce(lambda a, b: say("condition.either", first=a, second=b), map(predicted, guesses))
