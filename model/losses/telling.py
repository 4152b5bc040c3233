"""The sentences for any loss."""

from crew.model.cards import BIT
from crew.model.deal import Deal
from crew.model.language.message import Message, say, together
from crew.model.losses.facts import Facts
from crew.model.losses.house_rules import house_failure
from crew.model.losses.special_rules import special_failure
from crew.model.losses.task_cards import card_failure
from crew.model.losses.tokens import token_failure
from crew.model.referee.judge import Loss
from crew.model.setup import SOMEBODY, Setup


def what_happened(deal: Deal, setup: Setup, loss: Loss) -> Message:
    """It follows the sentence on what was asked."""
    return together(_everybody(deal, setup, loss), _event(Facts(deal, loss.sheet), setup, loss))


def _owner(loss: Loss) -> int:
    """Of the way that failed last."""
    return next(way.seat for way in loss.goal.ways if loss.broken in way.objectives)


def _everybody(deal: Deal, setup: Setup, loss: Loss) -> Message | None:
    """Where any of several players could have met it, only the last one's failure is told."""
    kind, number = loss.goal.demand
    if not loss.sheet.number and not loss.lead:
        return None  # the deal rules it out
    if kind == "objective":
        rule = deal.objectives[number]
        return say("lost.rule.everybody") if SOMEBODY in (rule.seat, rule.than) else None
    if kind == "task" and (task := setup.tasks[number]).id and task.owner is None:
        return say("lost.any-owner", owner=deal.player(_owner(loss)))
    return None


def _event(facts: Facts, setup: Setup, loss: Loss) -> Message:
    (kind, number), broken = loss.goal.demand, loss.broken
    if loss.lead:
        leader, card = loss.lead
        return say("lost.led", leader=facts.player(leader), trick=facts.trick + 1, cards=[card])
    if kind == "task":
        task = setup.tasks[number]
        if task.id:
            return card_failure(facts, task, _owner(loss))
        return facts.left_over(BIT[task.card]) or facts.won_cards(BIT[task.card])
    if kind == "token":
        return token_failure(facts, setup.tasks, number, broken)
    if kind == "objective":
        return house_failure(facts, facts.deal.objectives[number], broken)
    return special_failure(facts, setup, broken)
