"""Objectives as sentences: "Ada wins exactly 2 tricks with a rocket"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from crew.model.cards import DECK, RANK, SUIT, CardSet, card_set, cards_in
from crew.model.errors import DealError, quoted
from crew.model.formats.text.cards import SUIT_WORDS, card_width, is_english, is_number, one_card
from crew.model.formats.text.lexer import Words, keys, split, typed
from crew.model.formats.text.players import Players
from crew.model.formats.text.tasks import ORDINALS
from crew.model.language.message import say
from crew.model.missions.task_terms import NUMBER_WORDS
from crew.model.setup import SOMEBODY, HouseRule, Player

VERBS = ("wins", "win", "captures", "capture")
ANYBODY = ("anybody", "anyone")
CREW = ("the crew", *ANYBODY, SOMEBODY, "someone")
_MEANINGS = {
    verb + ending: meaning
    for meaning, verbs in (("win", "win take"), ("capture", "capture"), ("lead", "lead open"))
    for verb in verbs.split()
    for ending in ("", "s")
}
_EVERYONE = "every ?(?:one|body)|(?:each|every) (?:player|seat)|all(?: the)? players"
# These are compiled on use, since most deals have no objective.
_GROUP = (
    rf"(?:(?P<each>{_EVERYONE})|no[ -]?(?:one|body|player))(?P<else> else)?(?P<but> (but|except))?"
)
_RIVALS = (
    rf"(?:{_EVERYONE}|any ?(?:one|body))(?: else)?|(?:each|every|any) other(?: player)?"
    "|(?:each|any) of the others"
)
_NEGATION = (
    r"((must|may|does|do|will|can|shall|should) )?(not|never)|cannot|(ca|wo|do|does|must)n'?t"
)
_COUNT = r"([0-9]{1,40})"
_AMOUNT = (
    rf"(?:(no)(?! more| fewer)|an?|any|(exactly|at least|at most|(?:no )?(?:more|fewer) than) "
    rf"{_COUNT}|{_COUNT} to {_COUNT}) (?P<rest>.+)"
)
_WAYS = {"more", "fewer", "less", "many", "same"}
_MOST_JOINTS = 10
_COMPARISON = (
    r"(?:(?P<amount>.+?) )??(?P<way>more|fewer|less|as many|the same number of) (?P<rest>.+)"
)


class _NotGrammar(Exception):
    pass


def read_objective(words: Words, players: Players, deck: CardSet) -> list[HouseRule]:
    """One rule, or one a seat for a sentence on everyone or nobody."""
    try:
        return _rules(words, players, deck)
    except _NotGrammar:
        raise DealError(say("objective.unreadable", given=quoted(typed(words)))).noting(
            say("objective.examples")
        ) from None


def _rules(words: Words, players: Players, deck: CardSet) -> list[HouseRule]:
    words, rivals = _rivals(words, players)
    verbs = [at for at, word in enumerate(words) if at and word.key in _MEANINGS]
    # The last verb, since a name may hold one too.
    if not verbs or any(word.quoted for word in words[verbs[-1] :]):
        raise _NotGrammar
    subject, never = _negation(words[: verbs[-1]], players)
    verb = _MEANINGS[words[verbs[-1]].key]
    rest = " ".join(keys(words[verbs[-1] + 1 :])).removesuffix(".")
    rest = " ".join(NUMBER_WORDS.get(word, word) for word in rest.split())
    if re.match(r"[0-9]+ (?!to )", rest):
        raise DealError(say("objective.bare-number"))
    if not rivals and (best := re.fullmatch("the (most|fewest) (.+)", rest)):
        rest = f"{'more' if best[1] == 'most' else 'fewer'} {best[2]}"
        rivals = range(len(players.names))
    elif verb == "win" and "trick" not in rest and not rivals:
        verb = "capture"
    seats, cards, nobody = _subject(subject, players, may_be_cards=verb == "win" and not rivals)
    if never and nobody:
        raise _NotGrammar
    if rivals:
        return _compared(verb, rest, seats, rivals, negated=never or nobody)
    if verb == "capture":
        if None in seats:
            raise DealError(say("objective.no-captor"))
        bare = (never or nobody) and not re.fullmatch(_AMOUNT, rest) and not rest.startswith("all ")
        rule = _capture(f"any {rest}" if bare else rest, deck, negated=never or nobody)
    else:
        rule = _win(rest, cards) if verb == "win" else _lead(rest)
    if never or nobody:
        rule = _negated(rule)
    if cards and _may_mean_each(" ".join(keys(subject)), rule):
        raise DealError(say("objective.each-card"))
    if rule.at_most is not None and not rule.at_least and _is_anybody(subject, players):
        raise DealError(say("objective.anybody"))
    return [replace(rule, seat=seat) for seat in seats]


def _may_mean_each(cards: str, rule: HouseRule) -> bool:
    """Whether the `cards` that must win are counted together, or one by one, is left open."""
    if " or " in cards or rule.at_most == 0:
        return False
    once = (rule.at_least, rule.at_most, rule.tricks) == (1, None, ())
    return " , " in cards or (once and bool(re.fullmatch("the .*s", cards)))


def _named(words: Words, players: Players) -> int | None:
    """A player called `"the crew"` in quotes is meant only where the quotes are."""
    seat, bare = players.exactly(words), not any(word.quoted for word in words)
    keyword = seat is not None and players.quoted[seat] and bare and " ".join(keys(words)) in CREW
    return None if keyword else seat


def _is_anybody(subject: Words, players: Players) -> bool:
    return _named(subject, players) is None and " ".join(keys(subject)) in ANYBODY


def _negation(subject: Words, players: Players) -> tuple[Words, bool]:
    """The subject without a "must", "never" or "does not", and whether that denies the rest."""
    if len(subject) > 1 and subject[-1].key == "must":
        return subject[:-1], False
    if players.exactly(subject) is None:
        for width in (1, 2) if players.exactly(subject[:-1]) is not None else (2, 1):
            if len(subject) > width and re.fullmatch(_NEGATION, " ".join(keys(subject[-width:]))):
                return subject[:-width], True
    return subject, False


def _negated(rule: HouseRule) -> HouseRule:
    # "Never wins the first two tricks" may bar both together, or each.
    both = rule.at_least > 1 and rule.at_least in (len(rule.tricks), len(rule.cards))
    if rule.at_most is not None or not rule.at_least or both:
        raise DealError(say("objective.negated-amount"))
    return replace(rule, at_least=0, at_most=rule.at_least - 1)


def _subject(
    subject: Words, players: Players, *, may_be_cards: bool
) -> tuple[Sequence[Player | None], CardSet, bool]:
    """The seats or the cards that a sentence is about, and whether it says "no" of them."""
    text, seat = " ".join(keys(subject)), _named(subject, players)
    if seat is None and (group := re.match(_GROUP, text)):
        rest = subject[len(group[0].split()) :]
        if group["else"] and not group["but"]:
            raise DealError(say("objective.who-else"))
        if bool(rest) == bool(group["but"]) and (rest or group[0] == text):
            spared = players.several(rest)
            return [s for s in range(len(players.names)) if s not in spared], 0, not group["each"]
    if seat is None and text in ("anyone else", "anybody else"):
        raise DealError(say("objective.who-else"))
    if seat is None and text in CREW[1:]:
        return [SOMEBODY], 0, False
    in_quotes = any(word.quoted for word in subject)
    if in_quotes or (seat is not None and not (may_be_cards and is_english(subject))):
        return [players.one(subject)], 0, False
    try:
        cards = 0 if text in CREW else _cards(text.removeprefix("no "))
    except _NotGrammar:
        return [players.one(subject)], 0, False
    if cards and not may_be_cards:
        raise _NotGrammar
    if seat is None or players.quoted[seat]:
        if " and " in text:
            raise DealError(say("objective.each-card"))
        return [None], cards, text.startswith("no ")
    if len(text) > 1:
        raise DealError(say("objective.player-or-cards", given=quoted(typed(subject))))
    return [seat], 0, False


def _rivals(words: Words, players: Players) -> tuple[Words, Sequence[Player]]:
    """The sentence up to its "than Ben" or "as everyone else", and the seats that this names."""
    spelled = keys(words)
    verb = next((at for at, key in enumerate(spelled) if at and key in _MEANINGS), None)
    joints = [at for at, key in enumerate(spelled) if verb and at > verb and key in ("than", "as")]
    unknown: Words = ()
    for at in joints[:_MOST_JOINTS]:
        rival = words[at + 1 :]
        if not _WAYS.intersection(spelled[verb:at]):
            continue
        for name in (rival, _without_full_stop(rival)):
            if (seat := _named(name, players)) is not None:
                return words[:at], [seat]
        if (text := " ".join(keys(rival)).removesuffix(".")) in (SOMEBODY, "someone"):
            return words[:at], [SOMEBODY]
        if re.fullmatch(_RIVALS, text):
            if text.startswith("any") and spelled[at] == "as" and "least" not in spelled:
                raise DealError(say("objective.as-anyone"))
            return words[:at], range(len(players.names))
        if rival and spelled[at - 1] not in _WAYS and set(VERBS).isdisjoint(keys(rival)):
            unknown = rival
    return players.refuse(unknown) if unknown else (words, ())


def _without_full_stop(words: Words) -> Words:
    return (
        [*words[:-1], *split(words[-1].text.removesuffix("."))]
        if words and not words[-1].quoted
        else words
    )


def _compared(
    verb: str, text: str, seats: Sequence[Player | None], rivals: Sequence[Player], *, negated: bool
) -> list[HouseRule]:
    if not (match := re.fullmatch(_COMPARISON, text)) or None in seats:
        raise _NotGrammar
    amount, behind = match["amount"], match["way"] in ("fewer", "less")
    high: int | None = None
    if not behind and match["way"] != "more":
        if amount not in (None, "exactly", "at least", "at most"):
            raise _NotGrammar
        low, high, behind = 0, 0 if amount in (None, "exactly") else None, amount == "at most"
    elif amount in (None, "no"):
        low, behind = int(not amount), behind != bool(amount)
    elif amount.startswith("at most"):
        raise DealError(say("objective.margin"))
    else:
        low, high, _ = _amount(f"{amount} more")
    if negated:
        if high is not None or low > 1 or len(rivals) > 1:
            raise DealError(say("objective.negated-comparison"))
        low, behind = 1 - low, not behind
    counted = replace(_counted(verb, match["rest"]), at_least=low, at_most=high)
    pairs = [(seat, rival) for seat in seats for rival in rivals if seat != rival]
    if SOMEBODY in (*seats, *rivals) and (len(pairs) > 1 or (negated and SOMEBODY in rivals)):
        raise DealError(say("objective.somebody-compared"))
    if not pairs:
        raise DealError(say("fault.house-rule-rival"))
    return [replace(counted, seat=b if behind else a, than=a if behind else b) for a, b in pairs]


def _counted(verb: str, text: str) -> HouseRule:
    """What a comparison counts, such as "tricks with a rocket" or "pink cards"."""
    if verb == "lead":
        return _lead(f"a {text}")
    if verb == "win" and text.startswith("trick"):
        return _win(f"a {text}", 0)
    return HouseRule("cards", cards=DECK if text == "cards" else tuple(cards_in(_cards(text))))


def _amount(text: str) -> tuple[int, int | None, str]:
    """The bounds that `text` starts with, and the rest of it."""
    if not (match := re.fullmatch(_AMOUNT, text)):
        raise _NotGrammar
    none, bound, digits, low, high, rest = match.groups()
    if none:
        return 0, 0, rest
    if low:
        return int(low), int(high), rest
    if not bound:
        return 1, None, rest
    count = int(digits) + {"more than": 1, "fewer than": -1}.get(bound, 0)
    if bound in ("at most", "fewer than", "no more than"):
        return 0, count, rest
    return count, count if bound == "exactly" else None, rest


def _items(text: str) -> list[str]:
    return re.split(r" (?:, or|, and|,|or|and) ", text)


def _cards(text: str) -> CardSet:
    # A letter for each item: a suit, a bare number, a rank, or a card as B7, blue 7 or 7 blue.
    bits, shape = 0, ""
    for phrase in _items(text):
        item = re.sub(r"^(an?|any|the) | cards?$", "", phrase)
        words = split(item)
        if item in SUIT_WORDS:
            bits, kind = bits | SUIT[SUIT_WORDS[item]], "S"
        elif re.fullmatch(r"[1-9]('?s)?", item):
            bits, kind = bits | RANK[int(item[0])], "N" if is_number(phrase) else "R"
        elif words and card_width(words) == len(words):
            kind = "C" if len(words) == 1 else "L" if is_number(words[0].key) else "F"
            bits |= card_set([one_card(words)])
        else:
            raise _NotGrammar
        one = re.match("(an?|the) ", phrase) and not phrase.endswith("s")
        if (kind == "L" and not one) or (is_number(item) and phrase.endswith(" cards")):
            raise DealError(say("objective.rank-or-count", given=quoted(phrase)))
        shape += kind
    if re.search("S[FL]|LS|[CFL]N|NL", shape):
        raise DealError(say("objective.cards-unclear", given=quoted(text.replace(" ,", ","))))
    return bits


def card_group(text: str) -> CardSet:
    """Suits, ranks and cards, as an objective names them. None if `text` is not that."""
    try:
        return _cards(text)
    except _NotGrammar:
        return 0


def _tricks(text: str, *, either: bool) -> tuple[int, ...]:
    """With `either`, the items are alternatives, so each must be a single trick."""
    numbers: list[int] = []
    # A letter for each item: a number, an ordinal that lacks its noun, "last" that does, the
    # "2nd last", a span such as "first 2", or any other.
    shape = ""
    for phrase in _items(text):
        item = re.sub(r"^(the|tricks?) | tricks?$", "", phrase)
        nounless = "trick" not in phrase
        for number, ordinal in enumerate(ORDINALS, 1):
            item = re.sub(rf"^{ordinal}(?=$| last$)", f"{number}th", item)
        if item == "last":
            numbers.append(-1)
            shape += "L" if nounless else "-"
        elif re.fullmatch("[0-9]{1,2}", item):
            if not re.fullmatch(f"(tricks? )?{item}", phrase):
                raise DealError(say("objective.which-tricks", given=quoted(phrase)))
            numbers.append(int(item))
            shape += "N" if nounless else "-"
        elif match := re.fullmatch(r"([0-9]{1,2})(?:st|nd|rd|th)( last)?", item):
            numbers.append(-int(match[1]) if match[2] else int(match[1]))
            shape += "B" if match[2] else "O" if nounless else "-"
        elif match := re.fullmatch(r"(first|last) ([1-9][0-9]?)", item):
            numbers += [n if match[1] == "first" else -n for n in range(1, int(match[2]) + 1)]
            shape += "S"
        else:
            raise _NotGrammar
    if re.search("O[BS]|LS|SN", shape) or (either and "S" in shape):
        raise DealError(say("objective.tricks-unclear", given=quoted(text.replace(" ,", ","))))
    return tuple(dict.fromkeys(numbers))


def _capture(text: str, deck: CardSet, *, negated: bool) -> HouseRule:
    high = None
    if match := re.fullmatch(r"(?:all|every) (.+)", text):
        cards = _cards(match[1])
        if " or " in text:
            raise DealError(say("objective.all-or"))
        low = (cards & deck).bit_count()
    elif (words := split(text)) and card_width(words) == len(words) and text[1:] != "s":
        cards, low = _cards(text), 1
    else:
        low, high, named = _amount(text)
        pool = re.sub(r"^(cards? )?(from|of) ", "", named)
        cards = _cards(pool)
        # "No pink and blue" and "2 of P1, P2 and P3" count the cards together, as `or` does.
        listed = " and " in named or (" , " in named and " or " not in named)
        if listed and pool == named and high != 0 and not (negated and text.startswith("any ")):
            raise DealError(say("objective.each-kind"))
    # A later "a" is an amount of its own, unless it only repeats the first.
    if re.search("(,|and|or) an? ", text) and not (re.match("an?y? ", text) and " or " in text):
        raise DealError(say("objective.two-amounts"))
    return HouseRule("cards", cards=tuple(cards_in(cards)), at_least=low, at_most=high)


def _win(text: str, cards: CardSet) -> HouseRule:
    text, *clauses = re.split(r" (with|among) ", text)
    scope = dict(zip(clauses[::2], clauses[1::2], strict=True))
    if 2 * len(scope) != len(clauses) or (cards and "with" in scope):
        raise _NotGrammar
    if "with" in scope:
        if " and " in scope["with"]:
            raise DealError(say("objective.with-and"))
        cards = _cards(scope["with"])
    if re.match(r"(the|tricks?) ", text) and "trick" in text and "among" not in scope:
        tricks = _tricks(text, either=" or " in text)
        if " or " in text and " and " in text:
            raise _NotGrammar
        low, high = 1 if " or " in text else len(tricks), None
    else:
        low, high, noun = _amount(text)
        if noun not in ("trick", "tricks"):
            raise _NotGrammar
        among = scope.get("among", "")
        tricks = _tricks(among, either=" or " in among and bool(low > 1 or high)) if among else ()
    cards_listed = tuple(cards_in(cards))
    return HouseRule("tricks", cards=cards_listed, tricks=tricks, at_least=low, at_most=high)


def _lead(text: str) -> HouseRule:
    """As `_win`, but the tricks may go unsaid: "leads no pink", "never leads"."""
    if "trick" not in text.partition(" among ")[0]:
        amount = re.fullmatch(_AMOUNT, text)
        cards = amount["rest"] if amount else text.removeprefix("with ")
        start = text[: amount.start("rest")] if amount else "a "
        text = f"{start}trick with {cards}" if cards else "a trick"
    return replace(_win(text, 0), count="leads")
