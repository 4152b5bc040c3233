"""What each task, token and rule of a deal asks, as one whole sentence."""

from collections.abc import Collection, Sequence

from crew.model import terms
from crew.model.cards import ALL_CARDS, card_set
from crew.model.deal import Deal
from crew.model.language.message import Message, Seat, say
from crew.model.missions.objectives import Demand
from crew.model.missions.task_cards import task_words
from crew.model.setup import ARROWS, NUMBERS, OMEGA, HouseRule, Player, Setup, Task


def demanded(
    deal: Deal, demand: Demand, setup: Setup | None = None, among: Collection[Demand] = ()
) -> Message:
    """`setup` supplies the owners and tokens. `among` alone bind, if any are given."""
    if demand.kind == "objective":
        return house_rule(deal, deal.objectives[demand.number])
    if demand.kind == "special":
        return _special_rule(deal, setup)
    tasks = (setup or deal).tasks
    if demand.kind == "token":
        return _token(tasks, demand.number, among)
    return task_demand(deal, tasks[demand.number])


def task_demand(deal: Deal, task: Task) -> Message:
    if task.owner is None:
        if task.card:
            return say("demand.task-open", card=task.card)
        return say("demand.task-card-open", task=task_words(task.id))
    owner = deal.player(task.owner)
    if task.card:
        return say("demand.task", owner=owner, card=task.card)
    if task.prediction is None:
        return say("demand.task-card", owner=owner, task=task_words(task.id))
    if task.prediction:
        return say("demand.prediction", owner=owner, tricks=terms.tricks(task.prediction))
    return say("demand.no-prediction", owner=owner)


def _token(tasks: Sequence[Task], number: int, among: Collection[Demand]) -> Message:
    card, token = tasks[number].card, tasks[number].token or ""
    if token == OMEGA:
        return say("demand.omega", card=card)
    if token in ARROWS:
        marked = [t for i, t in enumerate(tasks) if not among or Demand("token", i) in among]
        arrows = [task.card for arrow in ARROWS for task in marked if task.token == arrow]
        return say("demand.arrow", card=card, token=terms.token(token), cards=arrows)
    rivals = [
        task.card
        for i, task in enumerate(tasks)
        if Demand("task", i) in among and not (task.token in NUMBERS and task.token <= token)
    ]
    if rivals and set(NUMBERS[: int(token)]) <= {task.token for task in tasks}:
        return say("demand.no-later", card=card, token=terms.token(token), rivals=rivals)
    return say("demand.place", card=card, place=int(token))


def _special_rule(deal: Deal, setup: Setup | None) -> Message:
    seats, card = (setup or deal).roles, deal.special.collector
    if card and deal.collector_open and not setup:
        return deal.special.said(say("chosen.collector-after-signal", card=card))
    if len(seats) == 2 and "share-middle-tricks" in deal.rules:
        chosen, second = map(deal.player, seats)
        return say("demand.first-four-and-last", chosen=chosen, second=second)
    if card:
        seats = (deal.collector(setup.distress if setup else deal.signal),)
    return deal.special.said(*map(deal.player, seats))


def _player(deal: Deal, player: Player | None) -> Seat | Message:
    if player is None:
        return say("name.crew")
    return say("name.somebody") if isinstance(player, str) else deal.player(player)


def house_rule(deal: Deal, rule: HouseRule) -> Message:
    who, low, high = _player(deal, rule.seat), rule.at_least, rule.at_most
    cards = terms.kinds(deal, card_set(rule.cards) or ALL_CARDS * (rule.count == "cards"))
    tricks = [
        say("trick.last") if t == -1 else say("trick.number", number=t % (deal.tricks + 1))
        for t in rule.tricks
    ]
    scope = {"cards": cards} if rule.count == "cards" else {"cards": cards, "tricks": tricks}
    if rule.than is None:
        amount = terms.amount(low, high, terms.cards if rule.count == "cards" else terms.tricks)
        return say(f"rule.{rule.count}", who=who, amount=amount, **scope)
    rival, score = _player(deal, rule.than), say(f"rule.score.{rule.count}", **scope)
    if not low and high is None:
        return say("rule.not-behind", who=who, rival=rival, score=score)
    if not low and not high:
        return say("rule.level", who=who, rival=rival, score=score)
    if (low, high) == (1, None):
        return say("rule.ahead", who=who, rival=rival, score=score)
    amount = terms.amount(low, high, int)
    if low:
        return say("rule.ahead-by", who=who, rival=rival, score=score, amount=amount)
    return say("rule.level-or-ahead-by", who=who, rival=rival, score=score, amount=amount)
