"""Finding Mission Deep Sea's task cards by what they say."""

import re

from crew.model.missions.task_cards import TaskCard, cards_by_id

_NUMBERS = "zero one two three four five six seven eight nine"
_SAME = {
    **{word: str(number) for number, word in enumerate(_NUMBERS.split())},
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


def _words(text: str) -> set[str]:
    text = re.sub("['\u2019]", "", text.casefold())
    text = re.sub(r"\b([pbgyr])([1-9])\b", lambda card: f"{_SUITS[card[1]]} {card[2]}", text)
    singular = (
        w if w in _SAME or w == "as" else w.removesuffix("s") for w in re.findall(r"\w+", text)
    )
    return {_SAME.get(word, word) for word in singular} - _FILLERS


def task_cards(words: str = "") -> tuple[TaskCard, ...]:
    """The cards whose text or id has all of `words`, the closest first; by default, all 96."""
    wanted = _words(words)
    said = {card: _words(f"{card.id} {card.text}") for card in cards_by_id().values()}
    found = [card for card, has in said.items() if wanted <= has]
    return tuple(sorted(found, key=lambda card: len(said[card])) if wanted else found)


def _sharing_most(name: str) -> list[str]:
    """The ids of the two cards that have most of the words, once their spelling is mended."""
    from difflib import get_close_matches

    said = {card.id: _words(f"{card.id} {card.text}") for card in cards_by_id().values()}
    known = sorted(set().union(*said.values()))
    mended = {w for word in _words(name) for w in get_close_matches(word, known, n=1, cutoff=0.75)}
    mended.discard("win")  # nearly every card says so
    best = sorted(said, key=lambda card: (-len(mended & said[card]), len(said[card])))
    return [card for card in best[:2] if mended & said[card]]


def near_misses(name: str) -> str:
    """Suggestions to append to a message about the unknown task `name`."""
    from difflib import get_close_matches

    name = name[:80]
    meant = [card.id for card in task_cards(name)[:2]] if _words(name) else []
    spelled = get_close_matches(name.lower(), cards_by_id(), n=3)
    # A slip in an id is best mended letter by letter, and one in a description word by word.
    shared = _sharing_most(name)
    close = dict.fromkeys(meant + (shared + spelled if " " in name else spelled + shared))
    hint = f"; did you mean {' or '.join(list(close)[:3])}?" if close else "."
    return f"{hint} `crew tasks` lists them all"
