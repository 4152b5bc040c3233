"""Splits a typed line into words, and says which words the format keeps for itself."""

import json
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from crew.model.errors import DealError, quoted
from crew.model.language.message import say
from crew.model.language.reading import spellings
from crew.model.setup import MOST_NAME

# Each statement by the `Deal` field that it sets, with its spellings.
_STATEMENTS = {
    "id": "id",
    "game": "game",
    "deck": "deck",
    "hands": "hands",
    "mission": "mission",
    "leader": "leader commander captain",
    "tasks": "task tasks",
    "objectives": "objective objectives",
    "roles": "roles role chosen",
    "distress": "distress",
    "handover": "handover hand-over",
    "draws": "draws draw",
    "rules": "rules rule",
    "played": "played",
    "communications": "communication communications",
    "note": "note title source set expected",
}
KEYWORDS = {word: field for field, words in _STATEMENTS.items() for word in words.split()}
COMMAS = (",", ";")
_MOST_WORDS = 1000
# Normalising takes quadratic time in a run of accents, and no name or keyword is this long.
_MOST_LETTERS = 4 * MOST_NAME
_QUOTES = '"\u201c\u201d\u201e\u2018'
_WORD = re.compile(
    r"""(?P<comment>\#(?!\d).*)
    | "(?P<straight>(?:[^"\\]|\\.)*+)"
    | [\u201c\u201d\u201e](?P<curly>[^\u201c\u201d]*+)[\u201c\u201d]
    | \u2018(?P<single>[^\u2018\u2019]*+)\u2019
    | -+> | [>\u203a\u00bb]+ | [^\s,;:\uff0c\uff1a()\[\]?*>"\u201c\u201d]++ | \S""",
    re.VERBOSE,
)
_LOOKALIKES = str.maketrans(
    {"\u2019": "'", "\u2013": "-", "\u2014": "-", "\u203a": ">", "\u00bb": ">>"}
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", "")
)


class Word(NamedTuple):
    text: str  # as typed, without its quotes
    key: str  # what the grammar sees; a quoted word can only be a name, so its key is a quote
    spaced: bool  # whether a space comes before it

    @property
    def quoted(self) -> bool:
        return self.key == '"'


Words: TypeAlias = Sequence[Word]


def fold(text: str) -> str:
    """The same for spellings that a reader would take as the same."""
    if text.isascii() or len(text) > _MOST_LETTERS:
        return text.lower()
    return unicodedata.normalize("NFKC", text.casefold().translate(_LOOKALIKES)).casefold()


def split(line: str) -> list[Word]:
    words: list[Word] = []
    for match in _WORD.finditer(line):
        kind, spaced = match.lastgroup, line[match.start() - 1 : match.start()].isspace()
        if kind == "comment":
            break
        if len(words) == _MOST_WORDS:
            raise DealError(say("text.line-too-long"))
        if kind:
            words.append(
                Word(_unescape(match[0]) if kind == "straight" else match[kind], '"', spaced)
            )
        elif match[0][0] in _QUOTES:
            raise DealError(say("text.open-quote"))
        elif key := fold(match[0]):
            words.append(Word(match[0], key, spaced))
    return words


def _unescape(text: str) -> str:
    try:
        plain: str = json.loads(text, strict=False)
        plain.encode()
    except ValueError:
        raise DealError(say("text.bad-escape", given=quoted(text))) from None
    return plain


def quote(text: str) -> str:
    plain = (c if c.isprintable() and c not in '"\\' else json.dumps(c)[1:-1] for c in text)
    return f'"{"".join(plain)}"'.replace("\x7f", "\\u007f")


def typed(words: Words) -> str:
    """The words as one string, with single spaces where there were any."""
    if len(words) == 1 and words[0].quoted:
        return words[0].text
    text = "".join(" " * word.spaced + word.text for word in words)
    return text.strip() if len(text) > _MOST_LETTERS else unicodedata.normalize("NFC", text.strip())


def keys(words: Words) -> list[str]:
    return [word.key for word in words]


def near_keyword(word: str, *, english: bool = False) -> str | None:
    """The keyword that `word` may be a slip for, in any language or only in `english`."""
    from difflib import get_close_matches

    known = [keyword for keyword, field in KEYWORDS.items() if field != "note"]
    for keyword, labels in () if english else spellings("keywords").items():
        known += [label for label in labels if keyword in known and label.isalpha()]
    return next(iter(get_close_matches(word[:40], known, n=1, cutoff=0.7)), None)
