"""The game's terms in plain English, for messages and explanations."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from crew.model.cards import RANK, SUIT, SUIT_NAMES, CardSet, card_set, cards_in
from crew.model.missions.allocation import shares_of
from crew.model.missions.objectives import Demand
from crew.model.missions.special import collector
from crew.model.missions.task_cards import cards_by_id
from crew.model.setup import ARROWS, NUMBERS, OMEGA, HouseRule, Setup, Task

if TYPE_CHECKING:
    from crew.model.deal import Deal

# {0} and {1} are the seats that the rule singles out.
_SPECIAL_RULES = {
    "no-tricks": "{0} must win no trick",
    "colour-one-wins": "a colour 1 must win a trick",
    "silent-player": "{0} may not communicate",
    "random-pass": "after trick 1, a random card moves from each hand to the hand on its left",
    "each-rocket-wins": "each rocket must win a trick",
    "no-nine-wins": "no 9 may win a trick",
    "swap-two-tokens": "before the draft, two tasks may exchange their tokens",
    "two-colour-ones-win": "two colour 1s must each win a trick",
    "balanced-tricks": "nobody may ever be two tricks ahead of another player",
    "exactly-one-trick": "{0} must win exactly one trick, and not with a rocket",
    "balanced-commander-first-last": "nobody may ever be two tricks ahead of another player, "
    "and the commander must win the first trick and the last",
    "move-one-token": "before the draft, one token may move to a task that has none",
    "first-and-last-only": "{0} must win the first trick and the last, no other, "
    "and neither with a rocket",
    "rockets-win-in-order": "each rocket must win a trick, from the lowest to the highest",
    "collect-all-pink": "{0} must capture every pink card",
    "omega-in-last-trick": "the omega task must be done in the last trick",
    "first-four-middle-last": "{0} must win the first four tricks and {1} the last, "
    "with the tricks between going to the others",
    "balanced-nines": "nobody may ever have won two more 9s than another player",
    "balanced-ones": "nobody may ever have won two more 1s than another player",
    "no-pink-or-submarine-leads": "nobody may lead a pink card or a submarine",
    "first-winner-stays-ahead": "whoever wins trick 1 must always be alone in the lead on tricks",
    "yellow-5-last": "Y5 must be the very last card played",
}
ALLOCATIONS = {
    "draft": "the players pick one task at a time, clockwise from the commander",
    "decision": "the commander gives every task to one other player",
    "distribution": "the commander shares the tasks out, so that no counts differ by two",
    "draft-with-passing": "the players pick one task at a time, clockwise from the captain, and "
    "may pass if there are fewer tasks than players",
    "hardest-first": "the tasks are drafted, and the captain must begin with a hardest one",
    "without-captain": "the tasks are drafted, and the captain takes none",
    "one-seat": "one player takes every task",
    "two-seats": "two players share the tasks, at least one each",
    "free": "the crew shares the tasks out in any way",
}
_ORDINALS = {"1": "first", "2": "second", "3": "third", "4": "fourth", "5": "fifth", OMEGA: "last"}


class Terms(NamedTuple):
    """The two things that the games have different words for."""

    commander: str
    rocket: str


def terms(deal: Deal) -> Terms:
    return (
        Terms("captain", "submarine") if deal.game == "deep-sea" else Terms("commander", "rocket")
    )


def suit_name(deal: Deal, suit: str) -> str:
    return terms(deal).rocket if suit == "R" else SUIT_NAMES[suit]


def listing(items: Iterable[str], joint: str = "and") -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last


def count_of(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def amount_words(low: int, high: int | None) -> str:
    if high is None:
        return f"at least {low}"
    if low == high:
        return f"exactly {low}" if low else "no"
    return f"{low} to {high}" if low else f"at most {high}"


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def suggestion(word: str, known: Iterable[str]) -> str:
    """A "did you mean" to append to a message, or nothing."""
    from difflib import get_close_matches

    close = get_close_matches(word[:80], list(known), n=1)
    return f"; did you mean {close[0]}?" if close else ""


def token_words(tokens: Sequence[str]) -> str:
    if not tokens:
        return "no tokens"
    return f"token{'s' if len(tokens) > 1 else ''} {listing(tokens)}"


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


def allocation_words(deal: Deal) -> str:
    allocation = deal.brief.allocation
    words = ALLOCATIONS[allocation]
    shares = shares_of(allocation, len(deal.tasks), deal.seats, deal.commander)
    if len(shares) == 1:
        counts = (f"{deal.name(seat)} {count or 'none'}" for seat, count in enumerate(shares[0]))
        gives = f"gives {listing(counts)}"
        words = (
            f"the draft {gives}" if allocation.startswith("draft") else f"{words}, which {gives}"
        )
    barred = [task.id for task in deal.tasks if task.id and cards_by_id()[task.id].not_captain]
    return f"{words}, and the captain cannot take {listing(barred, 'or')}" if barred else words


def special_words(special: str, players: Sequence[str] = ()) -> str:
    """A special rule, about the `players` if they are known."""
    unnamed = {
        "collect-all-pink": ["the player left of the one who is dealt P9"],
        "first-four-middle-last": ["one player", "another"],
    }.get(special, ["a player whom the commander chooses"])
    return _SPECIAL_RULES[special].format(*(players or unnamed))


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
        special, seats = deal.brief.special or "", (setup or deal).roles
        if special == "collect-all-pink":
            seats = (collector(deal),)
        return special_words(special, [deal.name(seat) for seat in seats])
    tasks = (setup or deal).tasks
    task = tasks[demand.number]
    if task.id:
        who = "its owner" if task.owner is None else deal.name(task.owner)
        guess = "" if task.prediction is None else f", {task.prediction}"
        return f"{who} must {cards_by_id()[task.id].text}{guess} ({task.id})"
    if demand.kind == "task":
        who = "its owner" if task.owner is None else deal.name(task.owner)
        return (
            f"{task.card} must be won by {who}"
            if task.owner is None
            else f"{who} must win {task.card}"
        )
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
