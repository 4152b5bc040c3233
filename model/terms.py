"""The parts of messages that many share: counts, amounts, kinds of card and tokens."""

from collections.abc import Callable, Iterable

from crew.model.cards import RANK, SUIT, CardSet, cards_in
from crew.model.language.message import Argument, Message, Verbatim, say
from crew.model.record import Record
from crew.model.setup import OMEGA


def tricks(count: int) -> Message:
    return say("count.tricks", count=count)


def cards(count: int) -> Message:
    return say("count.cards", count=count)


def tasks(count: int) -> Message:
    return say("count.tasks", count=count)


def amount(low: int, high: int | None, things: Callable[[int], Message | int]) -> Message | int:
    if high is None:
        return say("amount.at-least", things=things(low))
    if low == high:
        return say("amount.exactly", things=things(low)) if low else things(0)
    if low:
        return say("amount.between", low=low, things=things(high))
    return say("amount.at-most", things=things(high))


def token(sign: str) -> Message | Verbatim:
    return say("name.omega") if sign == OMEGA else Verbatim(sign)


def tokens(signs: Iterable[str]) -> Message:
    """As "the tokens 1 and 2", or "no tokens"."""
    return say("tokens.listed", tokens=map(token, signs))


def _groups(record: Record) -> list[tuple[CardSet, Message]]:
    suit = record.edition.suit
    colours = [(SUIT[s], say("kind.colour", suit=suit(s))) for s in SUIT if s != "R"]
    ranks = [(bits, say("kind.rank", rank=rank)) for rank, bits in RANK.items()]
    return [*colours, (SUIT["R"], say("kind.rocket", suit=suit("R"))), *ranks]


def kind(record: Record, some: CardSet) -> Message:
    """What to call these cards: "pink cards", "6s", "P1 and B2". It has the form `one` too."""
    dealt = some & record.deck
    for bits, name in _groups(record):
        if some == bits or (dealt and dealt == bits & record.deck):
            return name
    return say("kind.listed", cards=cards_in(dealt or some))


def so_many(record: Record, some: CardSet, count: int) -> Message:
    """As "2 pink cards", "no 6s" or "1 of P1 and B2"."""
    return say("count.kind", count=count, kind=kind(record, some))


def kinds(record: Record, some: CardSet) -> list[Argument]:
    """Whole suits and whole ranks by name, and the other cards one by one."""
    found: list[Argument] = []
    named = 0
    for bits, name in _groups(record):
        if bits & some == bits and bits & ~named:
            found.append(name)
            named |= bits
    return [*found, *cards_in(some & ~named)]
