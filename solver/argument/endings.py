"""Contradictions: a trick that must take place and cannot, or a circle of orders."""

from collections.abc import Iterator

from crew.model.cards import ROCKETS
from crew.model.missions.objectives import Tricks
from crew.solver.argument.facts import Fact, Prose, Why, cost, distinct
from crew.solver.argument.findings import Findings, anchor_of
from crew.solver.argument.phrases import ban_words, denial_words
from crew.solver.argument.subjects import (
    Subject,
    card_subject,
    key_cards,
    key_tricks,
    number_subject,
    refuted,
)
from crew.solver.argument.tricks import Refutation, refute
from crew.solver.argument.view import named, singles

MISSED = "the cards and tricks that are left do not allow it"


def endings(known: Findings) -> list[Fact]:
    """The `words` of each are what it contradicts, if its last step does not say so itself."""
    view = known.view
    found = [Fact([], (fact,), Prose(f"{fact.words}, but {MISSED}")) for fact in known.missed]
    found += _circles(known)
    for test, fact in known.needs:
        if refutation := refute(known, test):
            found.append(_ending(test, refutation, denial_words(view, test), (fact,)))
    needed = {anchor_of(test) for test, _ in known.needs}
    for card in dict.fromkeys([*key_cards(known), *singles(view.unplayed & ROCKETS)]):
        if card not in needed and (falls := known.falls(card)) is not None:
            found += _impossible(known, card_subject(known, card), falls)
    for trick in key_tricks(known):
        # What is wrong with a trick is said better of a card in it.
        if (subject := number_subject(known, trick)).why or not any(end.fits for end in found):
            found += _impossible(known, subject, ())
    return found


def _impossible(known: Findings, subject: Subject, falls: Why) -> Iterator[Fact]:
    view, need = known.view, subject.why + falls
    if not subject.test.winners:
        bans = [(test, fact) for test, fact in known.bans if fact in subject.why]
        clash = [ban_words(view, test, fact, subject.card) for test, fact in bans]
        supposed = any(
            each.origin == "supposed" for fact in need for each in (fact, *fact.premises)
        )
        yield Fact([], need, Prose("" if supposed else ", but ".join(clash)))
    elif found := refute(known, subject.test):
        end = _ending(subject.test, found, subject.denial(view), need)
        if subject.card and not end.words:
            end.words = f"{view.name(view.holder[subject.card])} has to play {named(subject.card)}"
        yield end


def _ending(test: Tricks, found: Refutation, denial: str, need: Why) -> Fact:
    # Where one earlier step has said it all, there is no need to say it again.
    said = [fact.prose.claim for fact in found.premises]
    if (
        found.kinds == {"recalled"}
        and len(said) == 1
        and said[0]
        and not any(part.startswith("only ") and part != said[0] for part in found.parts)
    ):
        found, denial = found._replace(parts=()), ""
    demands = dict.fromkeys(each.words for each in need if each.words)
    return Fact([], (*need, refuted(test, found, Prose(denial))), words=", and ".join(demands))


def _circles(known: Findings) -> Iterator[Fact]:
    for card in key_cards(known):
        timing, falls = known.timing(card), known.falls(card)
        if falls is None or not (both := timing.before.cards & timing.since.cards & ~card):
            continue
        reasons = {each: timing.before.why(each) + timing.since.why(each) for each in singles(both)}
        keys = key_cards(known)
        other = min(reasons, key=lambda each: (cost(reasons[each])[0], each not in keys))
        later = set(timing.after.why(other)) <= set(reasons[other]) and other & timing.after.cards
        when = "before" if later else "no later than"
        first, second = named(other), named(card)
        text = f"that is a circle: {first} before {second}, and {second} {when} {first}"
        yield Fact([], distinct(reasons[other], falls), Prose(text))
