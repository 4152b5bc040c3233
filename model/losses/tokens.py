"""How the order of the tasks was broken."""

from collections.abc import Sequence

from crew.model.cards import cards_in
from crew.model.language.message import Message, say, together
from crew.model.losses.facts import Facts, counted
from crew.model.missions.objectives import Objective, Order, Place
from crew.model.setup import OMEGA, READINGS, Task


def token_failure(facts: Facts, tasks: Sequence[Task], number: int, broken: Objective) -> Message:
    trick, task = facts.trick, tasks[number]
    if isinstance(broken, Place):
        others = cards_in(broken.among & ~broken.card & ~facts.sheet.unplayed)
        if facts.latest(broken.card):
            return say("lost.token.too-soon", card=task.card, trick=trick, others=others)
        late = say("lost.token.too-late", card=task.card, others=others)
        return facts.left_over(broken.card) or late
    if isinstance(broken, Order) and (waiting := facts.unplayed(broken.first)):
        return say("lost.token.early", cards=facts.latest(broken.then), trick=trick, open=waiting)
    sets = broken[:2] if isinstance(broken, Order) else counted(broken).contains
    tied = say("lost.token.same-trick", cards=facts.latest(sets[0] | sets[1]), trick=trick)
    if task.token == OMEGA:
        return together(tied, READINGS["strict-omega"])
    if isinstance(broken, Order) and task.token == str(len(tasks)):
        return together(tied, say("lost.token.both-last"))
    return together(tied, READINGS["strict-numbers"])
