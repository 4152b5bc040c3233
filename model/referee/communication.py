"""Which cards may be shown, and when."""

from collections.abc import Sequence

from crew.model.cards import SUIT_NAMES, Card
from crew.model.errors import IllegalPlay
from crew.model.position import Position
from crew.model.setup import Communication, Mark, Setup


def showable(hand: list[Card]) -> dict[Card, Mark]:
    """The cards of `hand` that may be shown, each with its one true mark."""
    marks: dict[Card, Mark] = {}
    for card in hand:
        suit = sorted(other for other in hand if other[0] == card[0])
        if card[0] != "R" and card in (suit[0], suit[-1]):
            marks[card] = "only" if len(suit) == 1 else "lowest" if card == suit[0] else "highest"
    return marks


def check_communication(
    position: Position, setup: Setup, shown: Communication, earlier: Sequence[Communication]
) -> None:
    """Judge a card that is shown just before the coming trick. Raises `IllegalPlay`."""
    if objection := _objection(position, setup, shown, {each.seat for each in earlier}):
        raise IllegalPlay(f"{position.deal.name(shown.seat)} cannot show {shown.card}: {objection}")


def _objection(position: Position, setup: Setup, shown: Communication, spoken: set[int]) -> str:
    page, hand = position.deal.logbook_page, position.hand(shown.seat)
    mark, colour = showable(hand).get(shown.card), SUIT_NAMES[shown.card[0]]
    silenced = position.deal.special.silent and shown.seat in setup.roles
    objections = (
        (shown.seat == position.deal.jarvis, f"{position.deal.edition.dummy} does not communicate"),
        (silenced, "the chosen player may not communicate"),
        (shown.seat in spoken, "each player communicates only once"),
        (shown.trick < page.talk_from, f"communication starts with trick {page.talk_from}"),
        (shown.card not in hand, "it is not in that hand"),
        (shown.card[0] == "R", f"a {position.deal.edition.rocket} is never shown"),
        (mark is None, f"it is neither the highest nor the lowest {colour} card of the hand"),
        (page.dead_zone and shown.mark, "in a dead zone the card is shown without a mark"),
        (not page.dead_zone and shown.mark != mark, f"it must be marked as the {mark} {colour}"),
    )
    return next((objection for applies, objection in objections if applies), "")
