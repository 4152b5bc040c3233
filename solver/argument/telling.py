"""Puts a chain of facts into numbered sentences."""

import re
from typing import NamedTuple

from crew.model.cards import Card, CardSet, card_set, cards_in
from crew.model.deal import Deal
from crew.model.english import listing
from crew.solver.argument.endings import MISSED
from crew.solver.argument.facts import MOST_STEPS, Fact

_CARD = re.compile(r"\b(?:[PBGY][1-9]|R[1-4])\b")


class Step(NamedTuple):
    text: str
    cards: tuple[Card, ...]  # those that it speaks of


class _Line(NamedTuple):
    clause: str
    cards: CardSet = 0


def tell(deal: Deal, end: Fact) -> list[Step]:
    lines = _joined(_lines(end, set()))
    if end.words:
        if not lines:
            lines = [_Line(f"{end.words}, which cannot be")]
        elif len(lines) < MOST_STEPS:
            lines.append(_Line(f"but {end.words}"))
    names = [deal.name(seat) for seat in range(deal.seats)]
    steps = []
    for clause, cards in lines:
        bare = clause
        for name in filter(_CARD.search, names):
            bare = bare.replace(name, "")
        # A name keeps its spelling, even at the start of a sentence.
        first = clause[0] if clause.startswith(tuple(f"{n} " for n in names)) else clause[0].upper()
        spoken = (cards | card_set(_CARD.findall(bare))) & deal.deck
        steps.append(Step(f"{first}{clause[1:]}.", tuple(cards_in(spoken))))
    return steps


def _rests_on(fact: Fact, case: Fact) -> bool:
    earlier = (*fact.premises, *(end for _, end in fact.cases))
    return fact is case or any(_rests_on(each, case) for each in earlier)


def _lines(fact: Fact, told: set[Fact], unless: tuple[Fact, ...] = ()) -> list[_Line]:
    """What has yet to be said for `fact`, leaving out all that rests on the cases in `unless`."""
    if fact in told:
        return []
    lines = [line for premise in fact.premises for line in _lines(premise, told, unless)]
    for case, end in fact.cases:
        lines += _lines(end, told, (*unless, case))
    if any(_rests_on(fact, case) for case in unless):
        return lines
    told.add(fact)
    return lines + _cases(fact, told) + [_Line(each, fact.cards) for each in fact.sentences]


def _joined(lines: list[_Line]) -> list[_Line]:
    """What the tokens put after one card is said in one sentence."""
    joined: list[_Line] = []
    orders: dict[str, tuple[int, list[str]]] = {}
    for line in lines:
        head, _, card = line.clause.rpartition(" ")
        if head.startswith("by the "):
            place, cards = orders.setdefault(head, (len(joined), []))
            cards.append(card)
            joined[place : place + 1] = [_Line(f"{head} {listing(cards)}")]
        else:
            joined.append(line)
    return joined


def _cases(fact: Fact, told: set[Fact]) -> list[_Line]:
    """Cases that the steps so far rule out take one sentence between them."""
    lines, settled, rule = [], [], ""
    for case, end in fact.cases:
        own = _lines(end, told)
        if not own or own[0].clause.endswith(MISSED):
            settled.append(case.words)
            rule = end.words if len(settled) == 1 and end.words != case.words else ""
            continue
        lines.append(own[0]._replace(clause=_suppose(case.words, own[0].clause)))
        lines += [line._replace(clause=_then(line.clause)) for line in own[1:]]
        if end.words and end.words != case.words and not end.words.endswith(case.words):
            lines[-1] = lines[-1]._replace(clause=f"{lines[-1].clause}; but {end.words}")
    if settled:
        rule = rule or fact.premises[0].words * (fact.premises[0].origin == "demanded")
        lines.insert(0, _Line(f"it cannot be that {_either(settled)}{f', as {rule}' * bool(rule)}"))
    return lines


def _suppose(case: str, clause: str) -> str:
    if clause.startswith("if "):
        return f"if {case} and {clause[3:]}"
    return f"if {case}, {clause.removeprefix('so ')}"


def _then(clause: str) -> str:
    follows = ("so ", "that ", "in that case", "also, ", "finally, ", "for another, ")
    return clause if clause.startswith(follows) else f"in that case, {clause}"


def _either(cases: list[str]) -> str:
    """ "Ada or Ben is chosen"."""
    endings = {case.partition(" is ")[2] for case in cases}
    if len(endings) == 1 and (ending := endings.pop()):
        return f"{listing((case.partition(' is ')[0] for case in cases), 'or')} is {ending}"
    return listing(cases, "or")
