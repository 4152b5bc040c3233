"""Which cards may be shown, and when."""

from crew.model.cards import SUIT_NAMES, Card
from crew.model.errors import IllegalPlay
from crew.model.position import Position
from crew.model.setup import Communication, Mark, Setup
from crew.model.words import terms


def showable(hand: list[Card]) -> dict[Card, Mark]:
    """The cards of `hand` that may be shown, each with its one true mark."""
    marks: dict[Card, Mark] = {}
    for card in hand:
        suit = sorted(other for other in hand if other[0] == card[0])
        if card[0] != "R" and card in (suit[0], suit[-1]):
            marks[card] = "only" if len(suit) == 1 else "lowest" if card == suit[0] else "highest"
    return marks


def check_communications(position: Position, setup: Setup) -> None:
    """Judge the cards shown just before the coming trick. Raises `IllegalPlay`."""
    spoken: set[int] = set()
    for shown in sorted(position.deal.communications, key=lambda shown: shown.trick):
        if shown.trick == len(position.tricks) + 1:
            objection = _objection(position, setup, shown, spoken)
            if objection:
                name = position.deal.name(shown.seat)
                raise IllegalPlay(f"{name} cannot show {shown.card}: {objection}")
        spoken.add(shown.seat)


def _objection(position: Position, setup: Setup, shown: Communication, spoken: set[int]) -> str:
    brief, hand = position.deal.brief, position.hand(shown.seat)
    mark, colour = showable(hand).get(shown.card), SUIT_NAMES[shown.card[0]]
    silenced = brief.special == "silent-player" and shown.seat in setup.roles
    objections = (
        (shown.seat == position.deal.jarvis, "JARVIS does not communicate"),
        (silenced, "the chosen player may not communicate"),
        (shown.seat in spoken, "each player communicates only once"),
        (shown.trick < brief.talk_from, f"communication starts with trick {brief.talk_from}"),
        (shown.card not in hand, "it is not in that hand"),
        (shown.card[0] == "R", f"a {terms(position.deal).rocket} is never shown"),
        (mark is None, f"it is neither the highest nor the lowest {colour} card of the hand"),
        (brief.dead_zone and shown.mark, "in a dead zone the card is shown without a mark"),
        (not brief.dead_zone and shown.mark != mark, f"it must be marked as the {mark} {colour}"),
    )
    return next((objection for applies, objection in objections if applies), "")
