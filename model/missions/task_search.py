"""Finding Mission Deep Sea's task cards by what they say."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from crew.model.errors import DealError, literal, quoted
from crew.model.language.message import Message, say
from crew.model.language.reading import translations
from crew.model.missions.data import read_table
from crew.model.missions.task_cards import TaskCard, cards_by_id, printed_cards, task_words
from crew.model.missions.task_terms import MOST_LETTERS, NUMBER_WORDS, Terms, terms
from crew.model.translating import with_lang

_SAME = {
    **NUMBER_WORDS,
    **dict.fromkeys(("sub", "rocket", "trump", "black"), "submarine"),
    **dict.fromkeys(("red", "magenta"), "pink"),
    **dict.fromkeys(("capture", "take"), "win"),
    **dict.fromkeys(("dont", "not", "none", "never", "avoid"), "no"),
    **dict.fromkeys(("prediction", "predicted"), "predict"),
    "color": "colour",
    "commander": "captain",
    "consecutive": "row",
    "final": "last",
    "less": "fewer",
    "open": "lead",
    "sum": "total",
    "using": "with",
}
_FILLERS = {"i", "will", "a", "an", "the", "any", "card", "of", "and", "or", "in"}
_SUITS = {"p": "pink", "b": "blue", "g": "green", "y": "yellow", "r": "submarine"}
# What a wording may add without changing its meaning, by a task's id, kind, rival or test.
_GOES_WITHOUT_SAYING = {
    "more-cards": "zero",
    "level-cards": "nonzero",
    "sides": "nonzero",
    "only": "no_sub subs_aside all only each other_card",
    "every-colour": "no_sub subs_aside",
    "whole-colour": "no_sub subs_aside",
    "only-sub-r1": "other_sub",
    "only-sub-r2": "other_sub",
    "wins-only": "other_trick other_card",
    "run-only": "other_trick other_card",
    "run": "orlonger",
    "captain": "trick",
    "prediction": "exactly trick many how predict note write down keep crew then before to but",
}
_TIMES = r"(?=\b\d ?[xX\u00d7])"
_FIGURE = r"\d+|pink|blue|green|yellow|^[pbgyr](?=\d)"


class _Wording(NamedTuple):
    card: TaskCard
    needs: Terms
    allows: Terms
    seats: int | None = None  # if it is right for one number of hands only


def _spare_terms(row: Mapping[str, Any]) -> Terms:
    asks = row["asks"]
    keys = [
        row["id"],
        asks["kind"],
        asks.get("against"),
        *(asks if asks["kind"] == "trick" else ()),
    ]
    spare = " ".join(_GOES_WITHOUT_SAYING.get(key, "") for key in keys).split()
    one_trick = asks["kind"] == "trick" or row["id"] in ("first-trick", "last-trick")
    return frozenset(spare if one_trick else [*spare, "tricks"])


def _thresholds(asks: Mapping[str, Any]) -> Iterator[tuple[str, int]]:
    """A card that lists a total for each number of hands, as it reads for one of them."""
    if ("least_sum" in asks) != ("most_sum" in asks):
        for seats, total in enumerate(asks.get("least_sum") or asks["most_sum"], 3):
            bound = f"above {total - 1}" if "least_sum" in asks else f"below {total + 1}"
            yield f"trick total {bound}", seats


@cache
def _wordings() -> list[_Wording]:
    found = []
    for row in read_table("deep-sea-tasks"):
        card, spare = cards_by_id()[row["id"]], _spare_terms(row)
        if card not in printed_cards():
            continue
        texts = [(text, None) for text in (card.text, *row.get("wordings", ()))]
        for text, seats in (*texts, *_thresholds(row["asks"])):
            said = terms(text)
            needs = said - (spare - {"predict"})
            found.append(_Wording(card, needs, said | spare, seats))
    return found


def cards_saying(words: str, seats: int | None = None) -> list[TaskCard]:
    """The cards that mean just what `words` say in some language, in a deal of `seats` hands."""
    for english in _in_english(words):
        said = terms(english)
        fitting = (w for w in _wordings() if w.needs <= said <= w.allows)
        if found := [w.card for w in fitting if not seats or w.seats in (None, seats)]:
            return list(dict.fromkeys(found))
    return []


def _in_english(words: str) -> Iterator[str]:
    """The words themselves come first."""
    yield words
    if len(words) <= MOST_LETTERS:
        yield from translations(unicodedata.normalize("NFKC", words).casefold(), "task-card")


def card_saying(words: str, seats: int | None = None) -> TaskCard | None:
    """As `cards_saying`, but raises `DealError` if the words fit several."""
    found = cards_saying(words, seats)
    if len(found) > 1:
        raise DealError(say("fault.task-ambiguous", cards=(_by_id(card.id) for card in found)))
    return found[0] if found else None


def _figures(said: Terms) -> set[str]:
    return {figure for term in said for figure in re.findall(_FIGURE, term)}


def _resembling(words: str) -> list[TaskCard]:
    """The cards with the same numbers and colours as `words`, and most of the other terms."""
    said = terms(words)
    known = said & frozenset().union(*(wording.allows for wording in _wordings()))
    scores: dict[TaskCard, float] = {}
    for card, needs, allows, _ in _wordings():
        if _figures(needs) <= _figures(said) <= _figures(allows):
            shared = len(known & allows)
            score = shared / (len(known | needs) + len(said - known) / 4)
            if score > 0.5 and needs & said:
                scores[card] = max(score, scores.get(card, 0))
    return sorted(scores, key=lambda card: -scores[card])[:3]


def _words(text: str) -> set[str]:
    text = re.sub("['\u2019]", "", text.casefold())
    text = re.sub(r"\b([pbgyr])([1-9])\b", lambda card: f"{_SUITS[card[1]]} {card[2]}", text)
    singular = (
        w if w in _SAME or w == "as" else w.removesuffix("s") for w in re.findall(r"\w+", text)
    )
    return {_SAME.get(word, word) for word in singular} - _FILLERS


@with_lang
def task_cards(words: str = "", *, lang: str | None = None) -> tuple[TaskCard, ...]:
    """The cards that `words` describe, the closest first; by default, all 96."""
    if not isinstance(words, str):
        raise TypeError(f"pass a card's words as one string, not {type(words).__name__}")
    if not _words(words):
        return printed_cards()
    said = {card: _words(f"{card.id} {card.text}") for card in printed_cards()}
    for english in _in_english(words):
        wanted = _words(english)
        having = sorted((c for c in said if wanted <= said[c]), key=lambda c: len(said[c]))
        named = [card for card in having if card.id == words.strip().lower()]
        # A search may leave out the bound before a count such as "2x 9".
        bounds = ("", "exactly ", "at least ")
        wordings = dict.fromkeys(re.sub(_TIMES, bound, english, count=1) for bound in bounds)
        saying = [card for wording in wordings for card in cards_saying(wording)]
        if found := tuple(dict.fromkeys([*named, *saying, *having])):
            return found
    return tuple(_resembling(english))


def _sharing_most(name: str) -> list[str]:
    """The ids of the two cards that have most of the words, once their spelling is mended."""
    from difflib import get_close_matches

    said = {card.id: _words(f"{card.id} {card.text}") for card in printed_cards()}
    known = sorted(set().union(*said.values()))
    mended = {w for word in _words(name) for w in get_close_matches(word, known, n=1, cutoff=0.75)}
    mended.discard("win")  # nearly every card says so
    best = sorted(said, key=lambda card: (-len(mended & said[card]), len(said[card])))
    return [card for card in best[:2] if mended & said[card]]


def _by_id(name: str) -> Message:
    return say("fault.task-by-id", id=literal(name), words=task_words(name))


def no_such_task(name: object) -> DealError:
    return DealError(say("fault.no-such-task", given=quoted(name, 60))).noting(
        near_misses(str(name))
    )


def near_misses(name: str) -> Message:
    """Sentences on what the unknown task `name` may mean."""
    from difflib import get_close_matches

    name = name[:80]
    meant = [card.id for card in task_cards(name)[:2]] if _words(name) else []
    spelled = get_close_matches(name.lower(), [card.id for card in printed_cards()], n=3)
    # A slip in an id is best mended letter by letter, and one in a description word by word.
    shared = _sharing_most([*_in_english(name)][-1])
    close = dict.fromkeys(meant + (shared + spelled if " " in name else spelled + shared))
    return say("hint.near-tasks", ids=map(_by_id, list(close)[:3]))
