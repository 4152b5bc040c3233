"""Lines in other languages than English, which are put into the grammar's words."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import TypeVar

from crew.model.errors import DealError, quoted
from crew.model.formats.text.cards import card_width
from crew.model.formats.text.lexer import Word, Words, fold, keys, typed
from crew.model.formats.text.players import Players
from crew.model.language.message import Verbatim, say
from crew.model.language.reading import KEPT, spellings, translations, vocabularies

T = TypeVar("T")
_NUMBER = re.compile("#?([0-9]+)")


@cache
def _keywords() -> dict[str, list[str]]:
    """The English for each label, which has no spaces, and `#` for its number."""
    found: dict[str, list[str]] = {}
    for english, labels in spellings("keywords").items():
        for label in labels:
            found.setdefault(label.replace(" ", ""), []).append(english)
    return found


def meanings(label: Words) -> list[str]:
    return _keywords().get(_NUMBER.sub("#", "".join(keys(label))), [])


def english_label(label: Words, value: Words) -> Words | None:
    """A keyword of another language, with the English for its key. Its text stays."""
    if not (found := meanings(label)):
        return None
    # Korean tables say 임무 for a mission, or for a task.
    numbered = re.fullmatch(r"#?[0-9]+ ?(\w?)", " ".join(keys(value))) and not card_width(value)
    keyword = min(found, key=lambda each: (each == "mission") != bool(numbered))
    keyword, *numbers = keyword.split() + _NUMBER.findall(" ".join(keys(label)))
    return [Word(typed(label), keyword, False), *(Word("", each, False) for each in numbers)]


def understood(
    read: Callable[[Words, Players], T], words: Words, players: Players, topic: str
) -> T:
    """`words` as English, or failing that, as each language that knows one of the words."""
    try:
        return read(words, players)
    except DealError as error:
        fault = error
    for english in in_english(words, players, topic):
        try:
            return read(english, players)
        except DealError as error:
            fault = _as_typed(error, words)
    raise fault


def in_english(words: Words, players: Players, topic: str) -> Iterator[Words]:
    kept: list[Word] = []
    text, words = "", [piece for word in words for piece in _parted(word, players)]
    own = {word.key: word for word in words}
    while words:
        seat, width = players.leading(words)
        # A name that needed quotes may be a word of the language too, and Rosa is a suit.
        bare = seat is not None and not players.quoted[seat] and card_width(words) <= width
        if bare or words[0].quoted or ord(words[0].key[0]) in KEPT:
            kept.append(Word(typed(words[: width if bare else 1]), '"', True))
            text, words = f"{text} {chr(KEPT[len(kept) - 1])}", words[width if bare else 1 :]
        else:
            text, words = f"{text} {words[0].key}", words[1:]
    own |= {chr(code): word for code, word in zip(KEPT, kept, strict=False)}
    for english in translations(text, topic):
        found = [own.get(key, Word(key, key, True)) for key in english.split()]
        if found:
            yield [word._replace(spaced=True) for word in found]


def _parted(word: Word, players: Players) -> Words:
    """A name and the particle that is joined to it, as two words."""
    ends = sorted({fold(name).split()[-1] for name in players.spelled if name.split()}, key=len)
    whole = next((k for k, v in spellings("contractions").items() if word.key in v), word.key)
    for name in () if word.key in ends else reversed(ends):
        ending = whole[len(name) :]
        if whole.startswith(name) and any(each.is_ending(ending) for each in vocabularies()):
            return [Word(name, name, word.spaced), Word(ending, ending, False)]
    return [word]


def _as_typed(error: DealError, words: Words) -> DealError:
    """An error quotes only what the user wrote."""
    arguments = dict(error.message.arguments)
    given = arguments.get("given")
    if not isinstance(given, Verbatim) or fold(given.text.strip("'")) in fold(typed(words)):
        return error
    arguments["given"] = quoted(typed(words), 60)
    if error.code not in ("fault.no-such-task", "objective.unreadable"):  # those quote it all
        return DealError(say("text.unreadable", given=arguments["given"]))
    return DealError(error.message._replace(arguments=tuple(arguments.items())), notes=error.notes)
