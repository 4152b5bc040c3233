"""Cards as people write them: B7, 7b, B147, blue 1 4 7, 1 4 7 blue."""

import re
from itertools import pairwise

from crew.model.cards import BIT, UNKNOWN, Card
from crew.model.errors import DealError, quoted
from crew.model.formats.checks import OTHER_LETTERS, not_a_card
from crew.model.formats.text.lexer import COMMAS, Word, Words, keys, typed
from crew.model.language.message import say
from crew.model.language.reading import spellings, words_for

_SUIT_NAMES = {
    "P": "p pink red magenta",
    "B": "b blue",
    "G": "g green",
    "Y": "y yellow",
    "R": "r rocket black trump submarine sub",
}
ENGLISH_SUITS = {
    word + plural: suit
    for suit, words in _SUIT_NAMES.items()
    for word in words.split()
    for plural in (("", "s") if len(word) > 1 else ("",))
}
# These give way to a player's name and to a title: Rosa and S are people too.
SUIT_WORDS = ENGLISH_SUITS | {letter.lower(): suit for letter, suit in OTHER_LETTERS.items()}
SUIT_WORDS |= {word: suit for suit, words in spellings("suits").items() for word in words}
VOID = words_for("none", "-", "--")
_NO = words_for("no")
_JOINED = re.compile(r"([^0-9]*+)([0-9]++)([^0-9]*+)")
_DIGITS = re.compile(r"[0-9]+")


def is_number(key: str) -> bool:
    return bool(_DIGITS.fullmatch(key))


def _of_suit(suit: str, digits: str, spelling: str = "") -> list[Card]:
    if "0" in digits or len(digits) > 9:
        raise DealError(not_a_card(suit + digits))
    cards = [suit + digit for digit in digits]
    for card in cards:
        if card not in BIT:
            raise DealError(not_a_card(spelling if spelling[:1] in ("s", "S") else card))
    return cards


def _parts(key: str) -> tuple[str, str] | None:
    """The suit and the ranks of one word such as B7, 7b or blue147."""
    match = _JOINED.fullmatch(key)
    if not match or (match[1] and match[3]) or match[1] + match[3] not in SUIT_WORDS:
        return None
    return SUIT_WORDS[match[1] + match[3]], match[2]


def card_width(words: Words) -> int:
    """How many of the first words spell a card: 0, 1 or 2."""
    if words and _parts(words[0].key):
        return 1
    pair = sorted(word.key for word in words[:2])
    return 2 if len(pair) == 2 and is_number(pair[0]) and pair[1] in SUIT_WORDS else 0


def is_english(words: Words) -> bool:
    """Whether the suits in `words` are all named as `ENGLISH_SUITS` has them."""
    letters = (word.key.strip("0123456789") for word in words)
    return all(suit in ENGLISH_SUITS or suit not in SUIT_WORDS for suit in letters)


def one_card(words: Words) -> Card:
    cards = read_cards(words)
    if len(cards) != 1:
        raise DealError(not_a_card(typed(words)))
    return cards[0]


def with_voids(words: Words) -> Words:
    """`words` with each `no green`, in brackets or not, as `green -`."""
    found = list(words)
    for at in reversed(range(len(words) - 1)):
        if words[at].key in _NO and words[at + 1].key.removesuffix(".") in SUIT_WORDS:
            wrapped = keys([*words[at - 1 : at], *words[at + 2 : at + 3]]) == ["(", ")"]
            found[at - wrapped : at + 2 + wrapped] = [words[at + 1], Word("-", "-", True)]
    return found


def empty_suits(words: Words) -> set[str]:
    """Those that `read_cards` passes over, as in `Green: -`."""
    spelled = [word.key.removesuffix(".") for word in words if word.key != ":"]
    return {SUIT_WORDS[a] for a, b in pairwise(spelled) if a in SUIT_WORDS and b in VOID}


def read_cards(
    words: Words, covers: dict[Card, Card] | None = None, *, unknown: bool = False
) -> list[Card]:
    """The cards in the order typed. Columns such as B3/P7 are allowed if `covers` takes them."""
    cards: list[Card] = []
    loose: list[str] = []
    before = ""
    for word in words:
        key = "," if word.key in (*COMMAS, "|") else word.key.removesuffix(".")
        after_suit = bool(loose) and loose[-1] in SUIT_WORDS
        if key in SUIT_WORDS or key == "," or is_number(key):
            loose.append(key)
        elif key in VOID and after_suit:
            loose[-1] = ","
        elif key != ":" or not after_suit:
            cards += _loose_cards(loose, before, key)
            loose, before = [], key
            if parts := _parts(key):
                cards += _of_suit(*parts, word.text)
            elif unknown and key == UNKNOWN:
                cards.append(UNKNOWN)
            elif "/" in key and covers is not None:
                top, under = _column(key)
                covers[top] = under
                cards += [top, under]
            else:
                raise DealError(not_a_card(word.text))
    return cards + _loose_cards(loose, before, "")


def _column(key: str) -> list[Card]:
    unknown = [UNKNOWN] * key.endswith(f"/{UNKNOWN}")
    halves = [_parts(half) for half in key.removesuffix(f"/{UNKNOWN}").split("/", 2)]
    cards = [card for half in halves if half for card in _of_suit(*half)] + unknown
    if len(halves) + len(unknown) != 2 or len(cards) != 2 or None in halves:
        raise DealError(say("text.column"))
    return cards


def _loose_cards(loose: list[str], before: str, after: str) -> list[Card]:
    """The cards in a run of suits, numbers and commas between the words `before` and `after`."""
    if not loose:
        return []
    shape = "".join("," if k == "," else "S" if k in SUIT_WORDS else "N" for k in loose)
    # In "P1 4 7" the suit carries on, and in "1 4 7p" it reaches back.
    lends = _parts(before) if before[:1].isalpha() else None
    borrows = _parts(after) if after[:1].isdigit() else None
    bare = [key for key in loose if key != ","]
    if lends and not borrows and re.fullmatch(r",*+N[N,]*+(SN[N,]*+)*+", shape):
        return _paired([lends[0].lower(), *bare])
    if borrows and not lends and re.fullmatch(r",*+N[N,]*+", shape):
        return _paired([*bare, borrows[0].lower()])
    torn = (lends and re.match(r",*N,*N", shape)) or (borrows and re.search(r"N,*N,*$", shape))
    if not torn:
        groups = [loose[slice(*part.span())] for part in re.finditer(r"[^,]+", shape)]
        if all(re.fullmatch(r"(SN+)*|(N+S)*", part) for part in shape.split(",")):
            return [card for group in groups for card in _paired(group)]
        if re.fullmatch(r",*+((SN[N,]*+)+|((N,*+)++(?<=N)S,*+)+)", shape):
            return _paired(bare)
    text = " ".join(loose).strip(", ").replace(" ,", ",")
    raise DealError(say("text.suit-unclear", given=quoted(text, 60)))


def _paired(group: list[str]) -> list[Card]:
    """Each number takes the suit before it, or the one after it if a number comes first."""
    step = 1 if group[0] in SUIT_WORDS else -1
    suit, runs = "", []
    for key in group[::step]:
        if key in SUIT_WORDS:
            suit = SUIT_WORDS[key]
        else:
            runs.append(_of_suit(suit, key))
    return [card for run in runs[::step] for card in run]
