"""What a wording of a Deep Sea task says, as a set of terms.

"I will win at least 5x pink" and "capture five or more pink cards" both come to `atleast_5_pink`.
Words whose order matters are joined into one term, and a word that no rule knows stays as a term
of its own. A small word or a sign is dropped only where it adds nothing. So two wordings with the
same terms mean the same.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import TypeAlias

Terms: TypeAlias = frozenset[str]
_Rule: TypeAlias = tuple[str, str | Callable[[re.Match[str]], str]]

MOST_LETTERS = 400  # twice the longest card, small print included
_NUMBERS = "zero one two three four five six seven eight nine ten"
NUMBER_WORDS = {word: str(number) for number, word in enumerate(_NUMBERS.split())}
_SUITS = {"pink": "p", "blue": "b", "green": "g", "yellow": "y", "sub": "r"}
_PARTS = {
    "COLOUR": "(?:pink|blue|green|yellow)",
    "SUIT": "(?:pink|blue|green|yellow|sub)",
    "GROUP": "(?:pink|blue|green|yellow|subs?|[1-9]s)",
    "CARD": "[pbgyr][1-9]",
    "THING": "(?:pink|blue|green|yellow|subs?|[1-9]s?|[pbgyr][1-9])",
    "HIGHER": "(?:higher|greater|bigger|larger|lower|smaller)",
    "TEST": r"(?:odd|even|(?:above|below|than) \d|\d (?:or|and|to) (?:above|below|fewer|\d))",
    # The words of a note on when to redeal. Any other may start a task, or lead up to a name.
    "NOTE": "(?:if|when|(?:some|any)(?:one|body)|any|a|the|single|same|player|diver|hand|their|you"
    "|i|has|have|holds?|is|are|was|dealt(?!$)|in|of|and|or|all|both|them|together|cards?"
    "|(?:no )?[1-4]|[rs][1-4]|p7|g9|pink 7|green 9|(?:sub|submarine|rocket|trump)s?)",
}

# The words so far, if none of them denies or says "all".
_UNBOUND = r"^(?:(?!no |all |each |only )\w+ )*"

_SIGNS: tuple[_Rule, ...] = (
    (r"['\u2019]|^\W*\d/\d/\d", ""),
    (r"!(?=[\w=])|^!|(?<!\S)-(?=\w)", " sign "),
    (r">=|\u2265", " atleast "),
    (r"<=|\u2264", " atmost "),
    (r"[=] ?(?=\d)", " exactly "),
    (r"=+", " equal "),
    (r">", " above "),
    (r"<", " below "),
    (r"(\d+)\+(?!\w)", r" atleast \1 "),
    (r"(?<=\d) ?[x\u00d7](?![a-z])", " x "),
    (r"(?<=\d)[-\u2013](?=\d+\b)", " to "),
    (r"\b([1-9])([pbgyrmt])\b", r"\2\1"),
    (r"\bm(?=\d\b)", "p"),
    (r"\b[st](?=\d\b)", "r"),
    (r"[/|]", " or "),
    (r"(?<=\S)!|[-\s_.,;:?*#&+()\[\]\"`\u200b-\u201e\u2022]", " "),
    (r"[^\w ]", " sign "),  # any other may deny or compare
)
_SYNONYMS = {
    "win": "wins won winning capture captures capturing take takes taking collect collects get gets"
    " have has",
    "no": "not never none dont doesnt wont cant cannot mustnt avoid without neither nothing 0 zero",
    "pink": "pinks red reds magenta",
    "blue": "blues",
    "green": "greens",
    "yellow": "yellows",
    "sub": "submarine rocket trump black",
    "subs": "submarines rockets trumps blacks",
    "colour": "color colors colours suit suits",
    "card": "cards",
    "trick": "tricks",
    "captain": "commander captains commanders",
    "player": "players seat seats diver divers person",
    "anyone": "anybody everyone everybody",
    "other": "others another else",
    "together": "combined",
    "a": "an",
    "or": "nor",
    "each": "every",
    "exactly": "precisely exact",
    "only": "just solely",
    "first": "1st opening",
    "last": "final",
    "more": "greater higher bigger larger",
    "fewer": "less lower smaller",
    "above": "over exceeding",
    "below": "under",
    "equal": "equals equally same level",
    "row": "consecutive consecutively succession successive streak straight",
    "lead": "leads leading led opens start starts begin",
    "with": "using use uses playing",
    "even": "evens",
    "odd": "odds",
    "total": "sum sums summing totals totalling totaling adding adds add worth",
    "value": "values valued rank ranks ranked numbered number numbers amount count",
    "predict": "prediction predicted predicts bid guess x",
    "aloud": "openly public publicly announce announced show shown share shared reveal revealed"
    " declare declared visible",
    "secret": "secretly hidden private privately",
    "allowed": "fine ok okay permitted",
    "contain": "contains containing holds holding includes including made consisting",
    **{f"{number}s": f"{word}s" for word, number in NUMBER_WORDS.items()},
    "6s": "sixes",
}
_WORDS = {word: term for term, words in _SYNONYMS.items() for word in words.split()}


def _each(prefix: str, items: str) -> str:
    return " ".join(f"{prefix}{item}" for item in re.findall(r"\w*\d\w*|[a-z]{3,}", items))


def _cards(match: re.Match[str]) -> str:
    return _each(_SUITS[match["suit"]], match["ranks"].replace("and", ""))


def _counts(match: re.Match[str]) -> str:
    pairs = re.findall(r"(\d+) (\w+)", match[2])
    return " ".join(f"{match[1]}_{count}_{group}" for count, group in pairs)


def _barred(match: re.Match[str]) -> str:
    groups = re.sub(r"\b([1-9])\b", r"\1s", match[2].replace("and", ""))
    return _each("nolead_" if match[1] else "no_", groups)


def _joined(match: re.Match[str]) -> str:
    return match[0].replace(" ", "_")


def _more(forwards: bool, first: str, second: str) -> str:
    return f"{first}_over_{second}" if forwards else f"{second}_over_{first}"


# Each rule matches whole words, and sees what the rules above it have left.
# A phrase that is `_joined` is on no card, but would pass for one if it were taken apart.
_PHRASES: tuple[_Rule, ...] = (
    # What only the word as typed, or its ending, tells
    (r"\w+", lambda word: NUMBER_WORDS.get(word[0], word[0])),
    (r"(from|with|of|and|than|as|in)$", r"\1_whom"),  # the name that followed is no owner
    (r"(if( NOTE\b)*+ )?(re ?deal|deal (new|again))( NOTE\b)*+$", ""),
    (r"(?<=\d )x ([1-9])", r"\1s"),
    (r"(?<!the )(\d+) x(?= (?!with|using))", r"\1"),
    (r"the \d (\w+ cards|(COLOUR)s)|(same|equal) (value|rank)s?|of the same number", _joined),
    (r"HIGHER(?! number| amount| count)( \w+){1,2} than(?! \d)|or (higher|greater)", _joined),
    (r"than (another|the other player)|same tricks? as", _joined),
    (r"(finish|end)(( up)? with|(?= ahead| behind| level| strictly| without))", "win"),
    (r"nothing else", "no other card"),
    (r"\w+", lambda word: _WORDS.get(word[0], word[0])),
    # The small print
    (r"(in|of|during) the (whole |entire )?(game|deal|round|mission)|at all|before play", ""),
    (r"(i am|im|you are) no the captain|no (for )?the captain$", ""),
    (r"(the )?captain (can |may )?no (win|choose|pick) (this|it)( mission| task| card)?", ""),
    (r"((for|with|at) )?([345] (or )?)*[345] ?(player|p)", ""),
    (r"(win )?no (COLOUR |and |or )+(card )?(is |are )?no allowed", "nonzero"),
    (r"(win )?no (COLOUR |and |or )+(card )?(is |are )?allowed", "zero"),
    (r"no no|(more than|above) no|non ?no|at least 1( of)?( each)?$", "nonzero"),
    (r"subs? (card )?(are |is )?no allowed( in (the|this|that) trick)?|sub free", "no sub"),
    (r"(excluding|except) subs?|subs? (excluded|(do )?no value)", "subs_aside"),
    (r"(colour and|and win) no subs?|no (need|win) to", _joined),  # `have` is `win` by now
    (r"(extra|more|other) trick (are |is )?allowed|at (some|any) point", "orlonger"),
    (r"(and )?they (will|must) be|i|you|will|must|should|shall|need to|do|does|very", ""),
    (r"may(?= no)|(win )?to(?= win)|by$", ""),
    (r"by with|by(?= a | any | other | your | my )", "with"),
    (r"back to back|(1 )?(row |right |directly )?after (each |the )?other", "row"),
    (r"out loud", "aloud"),
    (r"exactly(?= as many| the equal)", ""),
    # Counts of tricks and of cards, which would pass for a trick's test or its place
    (r"(even|odd) (value of )?trick|(first|last) (\d )?card|\d card in a row", _joined),
    (r"each trick|only( win)? a trick|(more|fewer|many|\d) card in a trick", _joined),
    (r"((more|fewer) than|above|below) \d+ trick|(more|fewer) than \d card", _joined),
    (r"(with|win) [2-9] card|[2-9] trick with|trick [2-9] with|with a value of \d", _joined),
    # How many
    (r"at least|no fewer than|(a )?min(imum)?( of)?", "atleast"),
    (r"(\d+) or more", r"atleast \1"),
    (r"(\d+) (\w+(?: card)?) or more", r"atleast \1 \2"),
    (r"(\d+) (.*) no more (and |or )?no fewer", r"exactly \1 \2"),
    (r"(\d+) (\w+(?: card)?) exactly$", r"exactly \1 \2"),
    (r"(exactly |only )?(a )?single|(exactly )?1 and only 1", "exactly 1"),
    (r"only (?=\d+ (GROUP|trick))(\d+)", r"exactly \2"),
    (r"win with(?= (exactly|atleast|more|fewer|equal|as|no|that)( \w+)* trick)", "win"),
    (r"(?<=\d )of the (4 )?([1-9]s)", r"\2"),
    (r"(all|each)( of)?( the)?( 4)? ([1-9])s|(atleast |exactly )?4 ([1-9])s", r"all_\5\7s"),
    (r"(?:the|a) ([1-9])s? (of|in) (each|all)( 4)? colour|each ([1-9])$", r"all_\1\5s"),
    (r"colour (?=card|\d)(\w+)|non subs?", r"\1"),
    (r"(each|all)( of)?( the)?( 4)? colour", "each_colour"),
    (r"(in which |where )(your|my) own card is", "with a"),
    # Single cards
    (r"the (?P<ranks>[1-9]((?: and)? [1-9])*) (of )?(?P<suit>SUIT)", _cards),
    (r"(?P<ranks>[1-9]) of (?P<suit>SUIT)s?", _cards),
    (r"(exactly|atleast)((?: (?:and )?\d+ GROUP(?: card)?)+)", _counts),
    (r"(?P<suit>SUIT) (card |value )?(?P<ranks>[1-9]((?: and)? [1-9])*)", _cards),
    # One of several, where a card asks for all
    (_UNBOUND + r"(a|any|my|own)( card| value| of| with| that| is| a| more| fewer)* TEST", _joined),
    (_UNBOUND + r"(with \d (or|and) (fewer|above|below)|(a|any)( more| fewer)? COLOUR)", _joined),
    (_UNBOUND + r"(any|a card)( of| from| in)?( the)? (CARD|first|trick 1)", _joined),
    # Small words
    (r"no( \w+)* both|no( \w+)+(?<! no) win( a| the| any)? (GROUP|\d)", _joined),
    (r"win from(?= the first| first)|lead( a)? trick contain", _joined),
    (r"CARD and( win)?( the)? last|last trick and( win)?( the)? CARD", _joined),
    (r"with ((a |the )?\w+) in (it|the trick)", r"\1"),
    (r"(?<=no )(win )?(a|any|the|of)( of)?( the)?", ""),
    (r"and (a|the) (?=GROUP|\d)(\w+)", r"also \2"),
    (r"(and |but )?no other (trick|sub|card)s?$", r"only other_\2"),
    (r"a|the|any|card|win|of|in|is|are|be|that|which|where|whose|when|it|its|your|own|my", ""),
    (r"but(?= no| nonzero| zero| only| orlonger)|both|strictly|contain|from", ""),
    (r"(?<=total )(up )?to|(?<=total )up|(?<=equal )to|whoever plays CARD", ""),
    # Tricks by their place
    (r"trick 1 (?:to (\d)|(?:and )?(2)(?! and 3| 3)|2 (?:and )?(3))", r"first \1\2\3 trick"),
    (r"trick 1|first 1( trick)?", "first trick"),
    (r"leave (first \d trick) to other player", r"no \1"),
    (r"first (\d+)( trick)?", r"first_\1"),
    (r"(first|last) trick", r"\1"),
    (r"(and )?no other$|(?<=first )(and )?no after$|(?<=last )(and )?no before$", "only"),
    (r"exactly (?:row (\d+)|(\d+) (?:row trick|trick row|row))", r"only row_\1\2"),
    (r"(?:atleast )?(\d+) (?:row trick|trick row|row)|(?:row|run) (\d+)( trick)?", r"row_\1\2"),
    (r"exactly (\d+) trick|trick exactly (\d+)", r"exactly_\1\2_trick"),
    # Comparisons
    (r"equal (many|value)|as many", "equal"),
    (r"ahead", "more than"),
    (r"behind", "fewer than"),
    (r"(each|all) other player|(anyone|each) other|other player(?= together|$)|anyone", "rivals"),
    (r"(all other|rivals|other|rest( crew)?) (together|total|put together)", "everybody"),
    (r"(more|fewer) (SUIT) than (SUIT)", lambda m: _more(m[1] == "more", m[2], m[3])),
    (r"(SUIT) (above|below) (SUIT)", lambda m: _more(m[2] == "above", m[1], m[3])),
    (r"(more|fewer) (?:value )?than(?= \d)", lambda m: "above" if m[1] == "more" else "below"),
    (r"(\d) (?:or|and) (more|above)", lambda match: f"above {int(match[1]) - 1}"),
    (r"(\d) (?:or|and) (fewer|below)", lambda match: f"below {int(match[1]) + 1}"),
    (r"value 1 to (\d)", lambda match: f"below {int(match[1]) + 1}"),
    (r"value (\d) to 9", lambda match: f"above {int(match[1]) - 1}"),
    (r"than (captain|rivals|everybody|all other)", _joined),
    (r"value|than|as", ""),
    (r"(above|below)((?: (?:or )?\d+)+)", lambda match: _each(f"{match[1]}_", match[2])),
    (r"(\d\d) (?:or |to |and )?(\d\d)", r"\1_\2"),
    (r"(COLOUR) (?:equal trick|1 trick|exactly_1_trick)", r"\1 trick"),
    # What is barred, and what wins
    (r"keep (.*) out lead", r"no lead \1"),
    (r"no open|(open|lead) no", "no lead"),
    (r"no (lead (?:trick )?(?:with )?)?(THING(?: (?:or |(?:and )?(?:no )?)THING)*)", _barred),
    (r"^with (\d|sub) trick (?:other player played )?(\d|CARD)", r"\2 with \1"),
    (r"(?:trick )?(?:with )?(\d|CARD) with (?:other )?(\d|sub)", r"\1 with_\2"),
    (r"(?:trick )?with (\d)$", r"with_\1"),
    (r"and|(?<=trick |equal )with|(?<!^)with(?= no_subs?| nonzero| zero)", ""),
)


@cache
def _compiled() -> list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]]:
    def whole_words(pattern: str) -> str:
        spelled = re.sub("[A-Z]{4,}", lambda part: _PARTS[part[0]], pattern)
        return rf"\b(?:{spelled})\b"

    return [(re.compile(whole_words(pattern)), new) for pattern, new in _PHRASES]


def terms(wording: str) -> Terms:
    if len(wording) > MOST_LETTERS:
        return frozenset((wording,))
    text = unicodedata.normalize("NFKC", wording).casefold()
    for sign, new in _SIGNS:
        text = re.sub(sign, new, text)
    text = " ".join(text.split())
    # The rules see only `trick`, but a card on one trick is not meant by several.
    several = ["tricks"] * bool(re.search(r"(?<!of the )(?<!of my )\btricks\b", text))
    for pattern, new in _compiled():
        text = " ".join(pattern.sub(new, text).split())
    return frozenset(re.sub(r"subs\b", "sub", text).split() + several)
