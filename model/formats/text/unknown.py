"""Unknown cards as people write them: ?, ???, unknown, B5/? and ? (14 cards)."""

import re
from collections.abc import Iterator, Sequence

from crew.model.cards import UNKNOWN
from crew.model.errors import DealError, quoted
from crew.model.formats.text.cards import SUIT_WORDS, VOID, is_number
from crew.model.formats.text.lexer import COMMAS, Word, Words, keys, typed
from crew.model.language.message import say
from crew.model.language.reading import words_for

_WORDS = words_for("unknown")
_CARDS = f"(?:{'|'.join(map(re.escape, words_for('cards', 'card')))})"
_LEAD_IN = (*words_for("and"), *words_for("rest"), "+", "the")
_SIZE = re.compile(rf"\( ([0-9]{{1,2}})(?: ?{_CARDS})? \)|([0-9]{{1,2}}) ?{_CARDS}")
_COUNT = re.compile(r"([0-9]{1,2}) unknown(?: cards?)?\.?")


def is_unknown(key: str) -> bool:
    return key.removesuffix(".") in _WORDS or key.startswith(UNKNOWN)


def with_unknowns(words: Words) -> list[Word]:
    """`words` with each spelling of an unknown card as one `?`, and its column as one word."""
    if not any(
        UNKNOWN in word.key or word.key.removesuffix(".").endswith(_WORDS) for word in words
    ):
        return list(words)
    found: list[Word] = []
    for word in _pieces(words):
        last = found[-1] if found and not word.spaced else None
        if word.key != UNKNOWN:
            if last and last.key == UNKNOWN and word.key.startswith("/"):
                raise DealError(say("fault.column-top-unknown"))
            if not (last and last.key.endswith(UNKNOWN) and word.key == "."):
                found.append(word)
        elif last and last.key.endswith("/"):
            found[-1] = Word(last.text + word.text, last.key + UNKNOWN, last.spaced)
        elif last and last.key[-1].isalnum():
            raise DealError(say("hand.doubtful-card", given=quoted(typed([last, word]))))
        elif word.text != UNKNOWN and found and found[-1].key.isdigit():
            raise DealError(say("hand.rank-or-unknown-count"))
        elif not (last and last.key.endswith(UNKNOWN)):
            while found and found[-1].key in _LEAD_IN:
                found.pop()
            found.append(word)
    return found


def refuse_counts(rows: Sequence[Words]) -> None:
    """Beside unknown cards, a number may say how many there are: `2 rockets ?`, `B1, 9 ?`."""
    shape = ",".join("".join(map(_letter, with_unknowns(without_size(row)[0]))) for row in rows)
    # `1 4 blue` shows that numbers before a suit are ranks.
    single = re.search("(^|[,C?])(NS)++(?!N)", shape)
    if single and not re.search("(^|[^NS]|NS)N(,?N)++S(?!N)", shape):
        raise DealError(say("hand.rank-or-count"))
    if re.search(r"(C,?|[^,]N,)N\?", shape):
        raise DealError(say("hand.rank-or-unknown-count"))


def _letter(word: Word) -> str:
    """A suit, a number for each digit, a card, a comma or a `?`."""
    key = word.key.removesuffix(".")
    if key in (*COMMAS, "|", *VOID):
        return ","
    if is_number(key):
        return "N" * len(key)
    return "S" if key in SUIT_WORDS else {":": "", UNKNOWN: UNKNOWN}.get(key, "C")


def _pieces(words: Words) -> Iterator[Word]:
    """The lexer leaves a full-width question mark inside its word."""
    for word in words:
        parts = re.split(rf"(\?|(?:^|(?<=/))(?:{'|'.join(_WORDS)})\b)", word.key)
        if len(parts) == 1:
            yield word
            continue
        for at, part in enumerate(filter(None, parts)):
            yield Word(part.upper(), UNKNOWN if part in _WORDS else part, word.spaced and not at)


def without_size(words: Words) -> tuple[Words, int | None]:
    """A hand may end in its size."""
    if match := _COUNT.fullmatch(" ".join(keys(words[:4]))):
        return (), int(match[1])
    for width in (4, 3, 2, 1):
        if len(words) >= width and (match := _SIZE.fullmatch(" ".join(keys(words[-width:])))):
            return words[:-width], int(match[1] or match[2])
    return words, None
