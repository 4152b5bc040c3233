"""Which cards may be shown, and when."""

from collections.abc import Sequence

from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.errors import IllegalPlay
from crew.model.missions.logbooks import TALK_LIMITS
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
    if objection := objection_to_showing(position.deal, position, setup, shown, earlier):
        name = position.deal.name(shown.seat)
        raise IllegalPlay(f"{name} cannot show {shown.card}: {objection}", "communication")


def objection_to_showing(
    deal: Deal,
    position: Position | None,
    setup: Setup,
    shown: Communication,
    earlier: Sequence[Communication],
) -> str:
    """Why the card may not be shown, or nothing. Without a `position`, what holds in any hand."""
    hand = position.hand(shown.seat) if position else [shown.card]
    page, edition = deal.logbook_page, deal.edition
    mark, colour = showable(hand).get(shown.card), edition.suit_name(shown.card[0])
    again = any(each.seat == shown.seat for each in earlier)
    sharing = page.talk_limit in ("shared-tokens", "unfamiliar-terrain")
    unmarked = shown.mark is None and (page.dead_zone or page.talk_limit == "unfamiliar-terrain")
    breach = _breach(deal, setup, [*earlier, shown])
    if breach and page.clock and not deal.timed and not page.timed_difficulty:
        breach += ", unless the mission is played against the clock; if it is, add `timed: yes`"
    quiet = set(range(deal.seats)) - {deal.jarvis, *(each.seat for each in earlier)}
    objections = (
        (shown.seat == deal.jarvis, f"{edition.dummy} does not communicate"),
        (
            deal.special.silent and set(setup.roles or quiet) == {shown.seat},
            "the chosen player may not communicate",
        ),
        (position and position.trick, "cards are shown only between tricks"),
        (again and not sharing, "each player communicates only once"),
        (shown.card not in hand, "it is not in that hand"),
        (shown.card[0] == "R", f"a {edition.rocket} is never shown"),
        (mark is None, f"it is neither the highest nor the lowest {colour} card of the hand"),
        (breach, breach),
        (not position and not unmarked and not shown.mark, "it must be marked"),
        (
            position and not unmarked and shown.mark != mark,
            f"it must be marked as the {mark} {colour}",
        ),
    )
    return next((objection for applies, objection in objections if applies), "")


def _breach(deal: Deal, setup: Setup, shown: Sequence[Communication]) -> str:
    """How the last of these cards breaks the mission's limit, if it does."""
    page, last = deal.logbook_page, shown[-1]
    if last.trick < page.talk_from:
        return f"communication starts with trick {page.talk_from}"
    if page.dead_zone and last.mark:
        return "in this mission a card is shown without a mark"
    if page.talk_limit is None:
        return ""
    few, marks = len(shown) <= deal.seats - 2, {each.mark is not None for each in shown}
    once_each = len({each.seat for each in shown}) == len(shown)
    kept_by_captain = all(task.owner in (None, deal.commander) for task in setup.tasks)
    kept = {
        "shared-tokens": few,
        "silence": False,
        "unfamiliar-terrain": len(marks) == 1 and (once_each or (few and True in marks)),
        "early-if-passed": last.trick == 1 or kept_by_captain,
    }
    return "" if kept[page.talk_limit] else TALK_LIMITS[page.talk_limit]
