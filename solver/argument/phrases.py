"""Says in the table's words that no trick may, or can, pass a test."""

from crew.model.cards import ALL_CARDS, ROCKETS, CardSet
from crew.model.english import listing
from crew.model.missions.objectives import Tricks
from crew.model.wording import card_set_words, kind_words
from crew.solver.argument.facts import Fact
from crew.solver.argument.findings import anchor_of, limits
from crew.solver.argument.view import View, named


def one_of(view: View, cards: CardSet) -> str:
    """ "a 6", "a rocket", "G2 or G5"."""
    if cards & view.deal.deck == view.deal.deck & ~ROCKETS:
        return "a colour card"
    kind = kind_words(view.deal, cards)
    if kind.startswith("of "):
        return named(cards & view.unplayed or cards, "or")
    return f"{'an' if kind == '8' else 'a'} {kind}"


def none_of(view: View, cards: CardSet) -> str:
    words = one_of(view, cards)
    if words.startswith(("a ", "an ")):
        return f"no {words.split(' ', 1)[1]}"
    return f"none of {words.replace(' or ', ' and ')}"


def _subject(view: View, seats: int, verb: str) -> str:
    """Who is barred, with "can" or "may"."""
    seats &= view.everybody
    others = view.everybody - seats
    if seats.bit_count() == 1:
        return f"{view.names(seats)} {'cannot' if verb == 'can' else 'may not'}"
    if others.bit_count() == 1:
        return f"only {view.names(others)} {verb}"
    return f"neither {view.names(seats, 'nor')} {verb}" if others else f"nobody {verb}"


def denial_words(view: View, test: Tricks, verb: str = "can") -> str:
    """That no trick passes `test`, as in "Ada cannot win G8"."""
    card, winners = anchor_of(test), test.winners & view.everybody
    cannot = "cannot" if verb == "can" else "may not"
    tricks = view.trick_words(test.among) if view.ahead & ~test.among else ""
    if " to " in tricks:
        tricks = f"any of {tricks}"
    holder = view.holder.get(card, 0)
    if limits(test) & {"led", "leaders"}:
        cards = listing(card_set_words(test.led, view.rocket), "or")
        what = "" if test.led == ALL_CARDS else f" {cards}"
        return f"{_subject(view, test.leaders, verb)} lead{what}{f' in {tricks}' * bool(tricks)}"
    if card and test.winning == card and winners >> holder & 1:
        return f"{named(card)} {cannot} win {tricks or 'a trick'}"
    if card and winners == view.everybody and limits(test) <= {"contains", "winners", "among"}:
        return f"{named(card)} {cannot} " + (f"fall in {tricks}" if tricks else "be played")
    if card and winners == view.everybody and test.winning == ALL_CARDS - card:
        return f"{named(card)} must win its trick"
    keeper = view.everybody - winners
    if limits(test) <= {"winners", "among"} and not tricks and keeper.bit_count() == 1:
        every = "every trick" + " that is left" * bool(view.sheet.number)
        return f"{view.names(keeper)} {'wins' if verb == 'can' else 'must win'} {every}"
    if card:
        what = named(card) + f" in {tricks}" * bool(tricks)
    elif limits(test) <= {"winners", "among", "winning"}:
        again = any(view.sheet.captured[seat] for seat in view.seats if winners >> seat & 1)
        what = tricks or ("another trick" if again else "a trick")
    else:
        return f"{_subject(view, winners, verb)} win such a trick"
    means = "" if test.winning == ALL_CARDS else f" with {one_of(view, test.winning)}"
    return f"{_subject(view, winners, verb)} win {what}{means}"


def ban_words(view: View, test: Tricks, fact: Fact, card: CardSet = 0) -> str:
    """Recalls a ban, as far as it is about `card`."""
    if fact.sentences:
        return fact.prose.claim
    if fact.origin == "supposed" and limits(test) & {"led", "winning"} and len(fact.says[0]) == 1:
        return fact.words
    if card:
        test = test._replace(contains=(card,))
    allowed = view.everybody & ~test.winners
    if limits(test) <= {"winners", "contains", "among"} and allowed.bit_count() == 1:
        what = named(card) if card else view.trick_words(test.among, "and")
        if fact.origin == "derived":
            return f"{view.names(allowed)} must win {what}"
    if card and limits(test) == {"contains", "among"}:
        return f"{named(card)} must fall in {view.trick_words(~test.among)}"
    if card and limits(test) == {"contains", "winning"} and test.winning != ALL_CARDS - card:
        return f"{named(card)} must be won with {one_of(view, ALL_CARDS - test.winning)}"
    if limits(test) == {"winning"}:
        return f"{none_of(view, test.winning)} may win a trick"
    return denial_words(view, test, "may")


def note_words(view: View, test: Tricks, fact: Fact, card: CardSet) -> str:
    """The same, to stand in brackets after the card."""
    words = ban_words(view, test, fact, card)
    owner = words.removesuffix(f" must win {named(card)}")
    if owner != words and any(task.card == named(card) for task in view.deal.tasks):
        return f"{owner}'s task"
    return words.replace(f"win {named(card)}", "win it")
