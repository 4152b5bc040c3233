"""Objectives as sentences, read and written: "Ada wins exactly 2 tricks with a rocket"."""

import re
from collections.abc import Sequence

from crew.model.cards import RANK, SUIT, CardSet, card_set, cards_in
from crew.model.english import amount_words, listing
from crew.model.errors import DealError
from crew.model.formats.checks import excerpt
from crew.model.formats.text.cards import SUIT_WORDS, card_width, one_card
from crew.model.formats.text.lexer import Words, keys, split, typed
from crew.model.formats.text.players import Players
from crew.model.formats.text.tasks import ORDINALS
from crew.model.setup import HouseRule
from crew.model.wording import card_set_words

VERBS = ("wins", "win", "captures", "capture")
CREW = ("the crew", "anybody", "anyone", "somebody", "someone")
_EXAMPLES = (
    "write it like `Ben wins no trick`, `a 1 wins a trick`, `Ada wins the last trick`, "
    "`Ada wins exactly 2 tricks with a rocket` or `Cy captures at least 3 pink`"
)
_NUMBERS = "zero one two three four five six seven eight nine ten"
_SPELLED = {word: str(number) for number, word in enumerate(_NUMBERS.split())}
_COUNT = r"([0-9]{1,40})"
_AMOUNT = re.compile(
    rf"(?:(no)|an?|(exactly|at least|at most) {_COUNT}|{_COUNT} to {_COUNT}) (?P<rest>.+)"
)


class _NotGrammar(Exception):
    pass


def read_objective(words: Words, players: Players, deck: CardSet) -> HouseRule:
    verbs = [at for at, word in enumerate(words) if at and word.key in VERBS]
    try:
        if not verbs or any(word.quoted for word in words[verbs[-1] :]):
            raise _NotGrammar
        # The last verb, since a name may hold one too.
        subject, verb = words[: verbs[-1]], words[verbs[-1]].key
        if len(subject) > 1 and subject[-1].key in ("not", "never", "cannot"):
            raise _NotGrammar
        if len(subject) > 1 and subject[-1].key == "must":
            subject = subject[:-1]
        rest = " ".join(keys(words[verbs[-1] + 1 :])).removesuffix(".")
        rest = " ".join(_SPELLED.get(word, word) for word in rest.split())
        if re.match(r"[0-9]+ (?!to )", rest):
            raise DealError("say whether that number is `exactly`, `at least` or `at most`")
        if verb.startswith("capture"):
            return _capture(players.one(subject), rest, deck)
        return _win(subject, rest, players)
    except _NotGrammar:
        raise DealError(f"{excerpt(typed(words))} is not an objective; {_EXAMPLES}") from None


def _amount(text: str) -> tuple[int, int | None, str]:
    """The bounds that `text` starts with, and the rest of it."""
    if not (match := _AMOUNT.fullmatch(text)):
        raise _NotGrammar
    none, bound, count, low, high, rest = match.groups()
    if none:
        return 0, 0, rest
    if low:
        return int(low), int(high), rest
    if not bound:
        return 1, None, rest
    return (
        0 if bound == "at most" else int(count),
        None if bound == "at least" else int(count),
        rest,
    )


def _items(text: str) -> list[str]:
    return re.split(r" (?:, or|, and|,|or|and) ", text)


def _cards(text: str) -> CardSet:
    bits, after_suit = 0, False
    for item in _items(text):
        item = re.sub(r"^(an?|any|the) | cards?$", "", item)
        words = split(item)
        if item in SUIT_WORDS:
            bits |= SUIT[SUIT_WORDS[item]]
        elif re.fullmatch(r"[1-9]('?s)?", item):
            bits |= RANK[int(item[0])]
        elif words and card_width(words) == len(words):
            if after_suit and len(words) == 2:
                raise DealError("`pink or blue 9` has two readings; write the cards as P9 or B9")
            bits |= card_set([one_card(words)])
        else:
            raise _NotGrammar
        after_suit = item in SUIT_WORDS
    return bits


def _tricks(text: str) -> tuple[int, ...]:
    numbers: list[int] = []
    for item in _items(text):
        item = re.sub(r"^(the|tricks?) | tricks?$", "", item)
        for number, ordinal in enumerate(ORDINALS, 1):
            item = re.sub(rf"^{ordinal}(?=$| last$)", f"{number}th", item)
        if item == "last":
            numbers.append(-1)
        elif match := re.fullmatch(r"([0-9]{1,2})(?:(?:st|nd|rd|th)( last)?)?", item):
            numbers.append(-int(match[1]) if match[2] else int(match[1]))
        elif match := re.fullmatch(r"(first|last) ([1-9][0-9]?)", item):
            numbers += [n if match[1] == "first" else -n for n in range(1, int(match[2]) + 1)]
        else:
            raise _NotGrammar
    return tuple(dict.fromkeys(numbers))


def _capture(seat: int, text: str, deck: CardSet) -> HouseRule:
    high = None
    if match := re.fullmatch(r"(?:all|every) (.+)", text):
        cards = _cards(match[1])
        low = (cards & deck).bit_count()
    elif (words := split(text)) and card_width(words) == len(words):
        cards, low = _cards(text), 1
    else:
        low, high, text = _amount(text)
        cards = _cards(re.sub(r"^(cards? )?(from|of) ", "", text))
    return HouseRule("cards", seat=seat, cards=tuple(cards_in(cards)), at_least=low, at_most=high)


def _winner(subject: Words, players: Players) -> tuple[int | None, CardSet, bool]:
    """The seat or the cards that win, and whether the subject starts with "no"."""
    if any(word.quoted for word in subject):
        return players.one(subject), 0, False
    text, seat = " ".join(keys(subject)), players.exactly(subject)
    try:
        cards = 0 if text in CREW else _cards(text.removeprefix("no "))
    except _NotGrammar:
        return players.one(subject), 0, False
    if seat is None or players.quoted[seat]:
        if " and " in text:
            raise DealError(
                "give each card that must win its own objective, or join them with `or`"
            )
        return None, cards, text.startswith("no ")
    if len(text) > 1:
        raise DealError(f"{excerpt(typed(subject))} may or may not mean the player; quote the name")
    return seat, 0, False


def _win(subject: Words, text: str, players: Players) -> HouseRule:
    seat, cards, never = _winner(subject, players)
    text, *clauses = re.split(r" (with|among) ", text)
    scope = dict(zip(clauses[::2], clauses[1::2], strict=True))
    if 2 * len(scope) != len(clauses) or (cards and "with" in scope):
        raise _NotGrammar
    if "with" in scope:
        if " and " in scope["with"]:
            raise DealError("a trick is won with one card, so join the cards with `or`")
        cards = _cards(scope["with"])
    if re.match(r"(the|tricks?) ", text) and "trick" in text and "among" not in scope:
        tricks = _tricks(text)
        if " or " in text and " and " in text:
            raise _NotGrammar
        low, high = 1 if " or " in text else len(tricks), None
    else:
        low, high, noun = _amount(text)
        if noun not in ("trick", "tricks"):
            raise _NotGrammar
        tricks = _tricks(scope["among"]) if "among" in scope else ()
    if never:
        if (low, high) != (1, None):
            raise _NotGrammar
        low, high = 0, 0
    return HouseRule(
        "tricks", seat=seat, cards=tuple(cards_in(cards)), tricks=tricks, at_least=low, at_most=high
    )


def _trick_words(number: int) -> str:
    if number > 0:
        return f"trick {number}"
    ordinal = {-1: "", -2: "2nd ", -3: "3rd "}.get(number, f"{-number}th ")
    return f"the {ordinal}last trick"


def write_objective(rule: HouseRule, names: Sequence[str]) -> str:
    low, high = rule.at_least, rule.at_most
    amount = amount_words(low, high)
    who = "the crew" if rule.seat is None else names[rule.seat]
    cards = listing(card_set_words(card_set(rule.cards)), "or")
    if rule.count == "cards":
        return f"{who} captures {amount} {cards}"
    tricks = listing(map(_trick_words, rule.tricks))
    using = f" with {cards}" if cards else ""
    if tricks and (low, high) == (len(rule.tricks), None):
        return f"{who} wins {tricks}{using}"
    noun = "trick" if (low if high is None else high) <= 1 else "tricks"
    amount = "a" if amount == "at least 1" else amount
    return f"{who} wins {amount} {noun}{using}" + (f" among {tricks}" if tricks else "")
