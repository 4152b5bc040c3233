"""Which cards may be shown, and when."""

from collections.abc import Sequence

from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.errors import IllegalPlay
from crew.model.language.message import Message, say, together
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
        refusal = say("showing.refused", player=position.deal.player(shown.seat), card=shown.card)
        raise IllegalPlay(together(refusal, objection), "communication")


def objection_to_showing(
    deal: Deal,
    position: Position | None,
    setup: Setup,
    shown: Communication,
    earlier: Sequence[Communication],
) -> Message | None:
    """Why the card may not be shown, if so. Without a `position`, what holds in any hand."""
    seat, card, page = shown.seat, shown.card, deal.logbook_page
    hand, talkers = position.hand(seat) if position else [card], {each.seat for each in earlier}
    player, suit = deal.player(seat), deal.edition.suit(card[0])
    quiet = set(range(deal.seats)) - {deal.jarvis, *talkers}
    if seat == deal.jarvis:
        return say("showing.dummy", dummy=deal.edition.dummy_name)
    if deal.special.silent and set(setup.roles or quiet) == {seat}:
        return say("showing.silent" if setup.roles else "showing.last-silent", player=player)
    if position and position.trick:
        return say("showing.mid-trick")
    if seat in talkers and page.talk_limit not in ("shared-tokens", "unfamiliar-terrain"):
        return say("showing.again")
    if card not in hand:
        return say("showing.not-held", player=player)
    if card[0] == "R":
        return say("showing.rocket", suit=suit)
    if not (mark := showable(hand).get(card)):
        return say("showing.in-between", player=player, suit=suit)
    if breach := _breach(deal, setup, [*earlier, shown]):
        untimed = page.clock and not deal.timed and not page.timed_difficulty
        return together(breach, say("showing.unless-timed") if untimed else None)
    if shown.mark is None and (page.dead_zone or page.talk_limit == "unfamiliar-terrain"):
        return None
    if position and shown.mark != mark:
        return say("showing.other-mark", mark=mark, suit=suit)
    return None if shown.mark else say("showing.no-mark")


def _breach(deal: Deal, setup: Setup, shown: Sequence[Communication]) -> Message | None:
    """How the last of these cards breaks the mission's limit, if it does."""
    page, last = deal.logbook_page, shown[-1]
    if last.trick < page.talk_from:
        return say("showing.too-early", trick=page.talk_from)
    if page.dead_zone and last.mark:
        return say("showing.dead-zone")
    if page.talk_limit is None:
        return None
    few, marks = len(shown) <= deal.seats - 2, {each.mark is not None for each in shown}
    once_each = len({each.seat for each in shown}) == len(shown)
    kept_by_captain = all(task.owner in (None, deal.commander) for task in setup.tasks)
    kept = {
        "shared-tokens": few,
        "silence": False,
        "unfamiliar-terrain": len(marks) == 1 and (once_each or (few and True in marks)),
        "early-if-passed": last.trick == 1 or kept_by_captain,
    }
    return None if kept[page.talk_limit] else say(f"showing.limit.{page.talk_limit}")
