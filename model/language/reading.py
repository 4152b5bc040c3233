"""What people type in other languages, from each catalogue's `reading`. The grammar is English."""

import json
import pkgutil
import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import Any

from crew.model.cards import SUIT_NAMES
from crew.model.language.choice import codes

# Stands for a word that no rule may change, such as a player's name.
KEPT = range(0xE000, 0xF900)
_MOST_LETTERS = 2000  # a line with all tricks and their players fits


class Vocabulary:
    """Its words are in lower case. docs/CONTRIBUTING.md has the format."""

    def __init__(self, code: str) -> None:
        text = (pkgutil.get_data(__name__, f"{code}.json") or b"").decode()
        # Every typed deal needs this part, and decoding the sentences too takes ten times as long.
        start = text.index("{", text.index('"reading"'))
        self._reading: Mapping[str, Any] = json.JSONDecoder().raw_decode(text, start)[0]
        self._letters: Mapping[str, str] = self._reading["letters"]

    def words(self, group: str) -> dict[str, list[str]]:
        """The spellings of each word in a group such as "suits" or "keywords"."""
        plain = str.maketrans(dict(self._letters))
        return {
            english: list(dict.fromkeys(f"{listed}|{listed.translate(plain)}".split("|")))
            for english, listed in self._reading[group].items()
        }

    def is_ending(self, text: str) -> bool:
        """Whether `text` may be joined to a name, as a Korean particle is."""
        return bool(re.fullmatch(self._reading["endings"], text))

    @cached_property
    def _suits(self) -> dict[str, str]:
        def spelled(word: str) -> str:
            """One letter is a suit only before a rank, since longer words have it too."""
            return word if word[1:] else rf"(?<!\w){word}(?= ?[1-9])"

        return {
            "|".join(map(spelled, sorted(words, key=len, reverse=True))): SUIT_NAMES[suit]
            for suit, words in self.words("suits").items()
        }

    def _pattern(self, pattern: str) -> re.Pattern[str]:
        parts = {"NAME": f"[{chr(KEPT[0])}-{chr(KEPT[-1])}]", **self._reading["parts"]}
        while re.search("[A-Z]{3,}", pattern):
            pattern = re.sub("[A-Z]{3,}", lambda part: f"(?:{parts[part[0]]})", pattern)
        for letter, plain in self._letters.items():
            pattern = pattern.replace(letter, f"(?:{letter}|{plain})")
        return re.compile(self._reading["around"].format(f"(?:{pattern})"))

    @cache  # noqa: B019 (there is one of these for each language)
    def _rules(self, topic: str) -> list[tuple[re.Pattern[str], str]]:
        groups = (
            rules for topics, rules in self._reading["phrases"] if topic in topics or not topics
        )
        return [
            (self._pattern(pattern), f" {english} ")
            for rules in (self._suits, *groups)
            for pattern, english in rules.items()
        ]

    def in_english(self, text: str, topic: str) -> str:
        """A word that no rule knows stays as it is, and so the grammar refuses it."""
        for pattern, english in self._rules(topic):
            text = " ".join(pattern.sub(english, text).split())
        return text

    @cached_property
    def english_words(self) -> set[str]:
        """Those that its rules write."""
        groups = (rules for _, rules in self._reading["phrases"])
        return _words(" ".join(english for rules in groups for english in rules.values()))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text))


@cache
def vocabularies() -> list[Vocabulary]:
    return list(map(Vocabulary, codes()[1:]))


@cache
def spellings(group: str) -> dict[str, list[str]]:
    """As `Vocabulary.words`, for all other languages together."""
    found: dict[str, list[str]] = {}
    for vocabulary in vocabularies():
        for english, words in vocabulary.words(group).items():
            found.setdefault(english, []).extend(words)
    return found


def words_for(*english: str) -> tuple[str, ...]:
    """These words, and what the other languages have for the first."""
    return (*english, *spellings("words")[english[0]])


def translations(text: str, topic: str) -> Iterator[str]:
    """`text`, which is in lower case, as each language that knows a word of it would have it."""
    text = " ".join(text.rstrip(".!").split())
    for vocabulary in vocabularies() if len(text) <= _MOST_LETTERS else ():
        english = vocabulary.in_english(text, topic)
        # The later rules only put English in order, and must not mend a line that is in English.
        if _words(text) - _words(english) - vocabulary.english_words:
            yield english
