"""What a mission demands and how it was lost, in the table's words.

The `reason`, `words` and `text` fields of the answers are made of these clauses.
"""

from collections.abc import Collection, Sequence

from crew.model.cards import ALL_CARDS, RANK, SUIT, SUIT_NAMES, CardSet, card_set, cards_in
from crew.model.deal import Deal
from crew.model.english import amount_words, listing
from crew.model.missions.objectives import (
    Between,
    Captured,
    Compare,
    Demand,
    Objective,
    Order,
    Place,
    Tricks,
)
from crew.model.missions.task_cards import cards_by_id
from crew.model.position import Trick, as_trick
from crew.model.referee.judge import Loss
from crew.model.referee.scoresheet import Scoresheet
from crew.model.setup import ARROWS, NUMBERS, OMEGA, HouseRule, Setup, Task

_ORDINALS = {"1": "first", "2": "second", "3": "third", "4": "fourth", "5": "fifth", OMEGA: "last"}


def card_set_words(cards: CardSet) -> list[str]:
    """Whole suits and whole ranks by name, and the other cards one by one."""
    groups = [(SUIT_NAMES[suit], bits) for suit, bits in SUIT.items()]
    groups += [(f"{rank}s", bits) for rank, bits in RANK.items()]
    words, named = [], 0
    for word, bits in groups:
        if bits & cards == bits and bits & ~named:
            words.append("rockets" if word == "rocket" else word)
            named |= bits
    return words + cards_in(cards & ~named)


def house_rule_words(deal: Deal, rule: HouseRule) -> str:
    low, high = rule.at_least, rule.at_most
    amount = amount_words(low, high)
    who = "the crew" if rule.seat is None else deal.name(rule.seat)
    cards = listing(card_set_words(card_set(rule.cards)), "or")
    noun = rule.count.removesuffix("s") if (low if high is None else high) <= 1 else rule.count
    if rule.count == "cards":
        return f"{who} must capture {amount} {noun} from {cards}"
    if rule.seat is None and cards and not rule.tricks:
        return (
            f"{amount} {noun} must be won with {cards}"
            if high != 0
            else f"no trick may be won with {cards}"
        )
    tricks = listing(
        "the last" if t == -1 else f"trick {t % (deal.tricks + 1)}" for t in rule.tricks
    )
    scope = (f" with {cards}" if cards else "") + (f" among {tricks}" if tricks else "")
    return f"{who} must win {amount} {noun}{scope}"


def demand_words(
    deal: Deal, demand: Demand, setup: Setup | None = None, among: Collection[Demand] = ()
) -> str:
    """What `demand` asks, as a clause.

    `setup` supplies the owners and tokens. `among` are the only demands that bind, if not all do.
    """
    if demand.kind == "objective":
        return house_rule_words(deal, deal.objectives[demand.number])
    if demand.kind == "special":
        seats = (deal.collector,) if deal.special.collector else (setup or deal).roles
        return deal.special.words([deal.name(seat) for seat in seats])
    tasks = (setup or deal).tasks
    task = tasks[demand.number]
    who = "its owner" if task.owner is None else deal.name(task.owner)
    if task.id:
        guess = "" if task.prediction is None else f", {task.prediction}"
        return f"{who} must {cards_by_id()[task.id].text}{guess} ({task.id})"
    if demand.kind == "task":
        if task.owner is None:
            return f"{task.card} must be won by {who}"
        return f"{who} must win {task.card}"
    return _token_demand_words(tasks, demand.number, among)


def _token_demand_words(tasks: Sequence[Task], number: int, among: Collection[Demand]) -> str:
    card, token = tasks[number].card, tasks[number].token or ""
    if token in ARROWS:
        marked = [t for i, t in enumerate(tasks) if not among or Demand("token", i) in among]
        arrows = [task.card for arrow in ARROWS for task in marked if task.token == arrow]
        return f"{card} must keep its place in the order {', '.join(arrows)} (token {token})"
    rivals = [
        task.card
        for i, task in enumerate(tasks)
        if Demand("task", i) in among and not (task.token in NUMBERS and task.token <= token)
    ]
    gapless = token in NUMBERS and set(NUMBERS[: int(token)]) <= {task.token for task in tasks}
    if rivals and gapless:
        return f"{card} must be done no later than {listing(rivals)} (token {token})"
    return f"{card} must be the {_ORDINALS[token]} task done"


def loss_words(deal: Deal, setup: Setup, loss: Loss) -> str:
    demand = demand_words(deal, loss.goal.demand, setup)
    if loss.lead:
        return f"{demand}, but {deal.name(loss.lead[0])} led {loss.lead[1]}"
    if loss.sheet.taken is None:
        return f"{demand}, which this deal does not allow"
    return f"{demand}, but {_event(deal, loss.sheet, as_trick(loss.sheet.taken), loss.broken)}"


def _event(deal: Deal, sheet: Scoresheet, trick: Trick, broken: Objective) -> str:
    winner = deal.name(trick.winner)
    if isinstance(broken, Order):
        early = listing(cards_in(broken.then & sheet.latest))
        if waiting := broken.first & sheet.unplayed:
            return f"{early} fell before {listing(cards_in(waiting))}"
        return f"{early} fell in one trick with {listing(cards_in(broken.first & sheet.latest))}"
    if isinstance(broken, Place):
        fallen = (broken.among & ~sheet.unplayed).bit_count()
        if broken.card & sheet.unplayed:
            return f"it is still open with {fallen} done"
        return f"it fell with only {fallen - 1} other done"
    if isinstance(broken, Between) and isinstance(broken.what, Captured):
        cards = broken.what.cards
        short = not sheet.left and sheet.tally(broken.what)[0] < broken.low
        lost_now = trick.winner != broken.what.seat and cards & sheet.latest
        if short and not lost_now and cards & sheet.unplayed:
            return f"{listing(cards_in(cards & sheet.unplayed))} is left over"
        if cards & sheet.latest:
            return f"{winner} won {listing(cards_in(cards & sheet.latest))}"
    if (
        isinstance(broken, Between)
        and isinstance(broken.what, Tricks)
        and broken.what.led != ALL_CARDS
    ):
        return f"{deal.name(trick.leader)} led {trick.cards[0]}"
    if isinstance(broken, Compare) and (broken.always or not sheet.left):
        return f"the count stands at {sheet.tally(broken.more)[0]} to {sheet.tally(broken.less)[0]}"
    took = f"{winner} won {' '.join(trick.cards)} with {trick.winning_card}"
    return took if sheet.left else f"{took}, the last trick"
