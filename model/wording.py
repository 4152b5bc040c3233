"""What a mission demands and how it was lost, in the table's words.

The `reason`, `words` and `text` fields of the answers are made of these clauses.
"""

from collections.abc import Collection, Sequence

from crew.model.cards import RANK, SUIT, SUIT_NAMES, CardSet, card_set, cards_in
from crew.model.deal import Deal
from crew.model.demands import demanded
from crew.model.english import amount_words, listing
from crew.model.missions.objectives import (
    Demand,
)
from crew.model.missions.task_cards import cards_by_id
from crew.model.setup import ARROWS, NUMBERS, OMEGA, HouseRule, Player, Setup, Task

_ORDINALS = {"1": "first", "2": "second", "3": "third", "4": "fourth", "5": "fifth", OMEGA: "last"}

ORDER_ADVICE = "list each trick in the order played, or name its players"


def card_set_words(cards: CardSet, rocket: str = "rocket") -> list[str]:
    """Whole suits and whole ranks by name, and the other cards one by one."""
    groups = [(SUIT_NAMES[suit], bits) for suit, bits in SUIT.items()]
    groups += [(f"{rank}s", bits) for rank, bits in RANK.items()]
    words, named = [], 0
    for word, bits in groups:
        if bits & cards == bits and bits & ~named:
            words.append(f"{rocket}s" if word == "rocket" else word)
            named |= bits
    return words + cards_in(cards & ~named)


def _player(deal: Deal, player: Player) -> str:
    return player if isinstance(player, str) else deal.name(player)


def house_rule_words(deal: Deal, rule: HouseRule) -> str:
    low, high = rule.at_least, rule.at_most
    amount = amount_words(low, high)
    who = "the crew" if rule.seat is None else _player(deal, rule.seat)
    cards = listing(card_set_words(card_set(rule.cards), deal.edition.rocket), "or")
    verb = {"tricks": "win", "leads": "lead", "cards": "capture"}[rule.count]
    noun = "card" if rule.count == "cards" else "trick"
    tricks = listing(
        "the last" if t == -1 else f"trick {t % (deal.tricks + 1)}" for t in rule.tricks
    )
    scope = f" {'from' if rule.count == 'cards' else 'with'} {cards}" if cards else ""
    scope += f" among {tricks}" if tricks else ""
    if rule.than is not None:
        rival = _player(deal, rule.than)
        if not low and not high:
            return (
                f"{who} must {verb} {'at least ' * (high is None)}as many {noun}s{scope} as {rival}"
            )
        margin = "" if (low, high) == (1, None) else f"{amount} "
        floor = "" if low else ", and no fewer"
        noun += "s" * (not margin or (high or low) > 1)
        return f"{who} must {verb} {margin}more {noun}{scope} than {rival}{floor}"
    noun += "s" * ((low if high is None else high) > 1)
    if rule.count == "tricks" and rule.seat is None and cards and not tricks:
        return f"{amount} {noun} {'may' if high == 0 else 'must'} be won with {cards}"
    return f"{who} must {verb} {amount} {noun}{scope}"


def demand_words(
    deal: Deal, demand: Demand, setup: Setup | None = None, among: Collection[Demand] = ()
) -> str:
    """What `demand` asks, as a clause.

    `setup` supplies the owners and tokens. `among` are the only demands that bind, if not all do.
    """
    if demand.kind == "objective":
        return house_rule_words(deal, deal.objectives[demand.number])
    if demand.kind == "special":
        return str(demanded(deal, demand, setup)).removesuffix(".")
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


def kind_words(deal: Deal, cards: CardSet, count: int = 1) -> str:
    """What to call `count` of these cards: "pink card", "6s", "of P1 and B2"."""
    dealt = cards & deal.deck
    kinds = [(bits, f"{SUIT_NAMES[suit]} card") for suit, bits in SUIT.items() if suit != "R"]
    kinds += [(SUIT["R"], deal.edition.rocket), *((bits, str(n)) for n, bits in RANK.items())]
    for bits, noun in kinds:
        if cards == bits or (dealt and dealt == bits & deal.deck):
            return noun + "s" * (count != 1)
    return f"of {listing(cards_in(dealt or cards))}"
