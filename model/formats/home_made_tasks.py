"""The other Deep Sea solver's tasks that are on no card, as house rules."""

import re

from crew.model.cards import BIT, RANK, SUIT, SUIT_NAMES, Card, CardSet, card_set, cards_in
from crew.model.errors import DealError, quoted
from crew.model.language.message import say
from crew.model.missions.task_search import no_such_task
from crew.model.missions.task_terms import NUMBER_WORDS
from crew.model.setup import HouseRule

_GROUPS = {
    **{name: SUIT[suit] for suit, name in SUIT_NAMES.items() if suit != "R"},
    **dict.fromkeys(("sub", "subs"), SUIT["R"]),
    **{f"{rank}s": cards for rank, cards in RANK.items()},
}
_GROUP = f"(?:{'|'.join(_GROUPS)})"
_COUNT = f"(?:[0-9]{{1,2}}|{'|'.join(NUMBER_WORDS)})"
_BEYOND_HOUSE_RULES = (
    rf"win \w+ (with \w+|last)|trick .+|(exactly )?row [0-9]+|more \w+ than \w+|{_GROUP}={_GROUP}"
)


def solver_card(text: str) -> Card:
    card = "R" + text[1:] if text.startswith("S") else text
    if card not in BIT or text.startswith("R"):
        raise DealError(say("sea-file.no-such-card", given=quoted(text)))
    return card


def house_rules(task: str, seat: int | None) -> list[HouseRule]:
    """What `task` asks of its owner. Raises `DealError` if no house rule can say it."""
    rules = _on_cards(task, seat) or _on_tricks(task, seat)
    if not rules and not re.fullmatch(_BEYOND_HOUSE_RULES, task):
        raise no_such_task(task)
    if not rules:
        raise DealError(say("sea-file.task-beyond-rules", given=quoted(task)))
    if seat is None:
        raise DealError(say("sea-file.task-needs-owner", given=quoted(task)))
    return rules


def _group(words: str) -> CardSet:
    return card_set(card for word in words.split() for card in cards_in(_GROUPS[word]))


def _on_cards(task: str, seat: int | None) -> list[HouseRule]:
    def captures(cards: CardSet, low: int, high: int | None = None) -> HouseRule:
        return HouseRule(
            "cards", seat=seat, cards=tuple(cards_in(cards)), at_least=low, at_most=high
        )

    if match := re.fullmatch(r"win((?: [A-Z][0-9]+)+)", task):
        cards = card_set(map(solver_card, match[1].split()))
        return [captures(cards, cards.bit_count())]
    if match := re.fullmatch(f"win all ({_GROUP})", task):
        return [captures(_group(match[1]), _group(match[1]).bit_count())]
    if match := re.fullmatch(f"no((?: {_GROUP})+)", task):
        return [captures(_group(match[1]), 0, 0)]
    if match := re.fullmatch(r"only (S[0-9]+)", task):
        card = BIT[solver_card(match[1])]
        return [captures(card, 1), captures(SUIT["R"] & ~card, 0, 0)]
    if match := re.fullmatch(f"(exactly|at least)((?: {_COUNT} {_GROUP})+)", task):
        words = match[2].split()
        counts = [int(NUMBER_WORDS.get(word, word)) for word in words[::2]]
        return [
            captures(_group(group), count, count if match[1] == "exactly" else None)
            for count, group in zip(counts, words[1::2], strict=True)
        ]
    return []


def _on_tricks(task: str, seat: int | None) -> list[HouseRule]:
    if match := re.fullmatch(r"tricks =([0-9]{1,2})", task):
        return [HouseRule("tricks", seat=seat, at_least=int(match[1]), at_most=int(match[1]))]
    if match := re.fullmatch(r"(only |none of )?first ([1-9][0-9]?)(\+last)?", task):
        tricks = (*range(1, int(match[2]) + 1), *[-1] * bool(match[3]))
        if match[1] == "none of ":
            return [HouseRule("tricks", seat=seat, tricks=tricks, at_most=0)]
        no_other = [HouseRule("tricks", seat=seat, at_most=len(tricks))] if match[1] else []
        return [HouseRule("tricks", seat=seat, tricks=tricks, at_least=len(tricks)), *no_other]
    if match := re.fullmatch(r"win with ([1-9])", task):
        cards = tuple(cards_in(RANK[int(match[1])]))
        return [HouseRule("tricks", seat=seat, cards=cards, at_least=1)]
    if match := re.fullmatch(f"no-lead((?: {_GROUP})+)", task):
        return [HouseRule("leads", seat=seat, cards=tuple(cards_in(_group(match[1]))), at_most=0)]
    return []
