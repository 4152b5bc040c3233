"""What the rules make of a game as it is entered, and what may be tapped next."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal, NamedTuple

from crew.cli.app.api.games import EventJson, deal_of, own_seat
from crew.cli.app.api.picking import Picking, picking_of
from crew.cli.app.api.turns import Turn, drawn_by_chance, turn_of
from crew.cli.app.api.views import Tab, views_of
from crew.model.cards import UNKNOWN, Card, cards_in
from crew.model.deal import Deal
from crew.model.errors import DealError, IllegalPlay
from crew.model.formats.json_writer import Json
from crew.model.game import stated_game
from crew.model.hidden.knowledge import knowledge_of
from crew.model.language.message import Message, say, together
from crew.model.picks import open_duties
from crew.model.referee.setup import owners_warning


class Room(NamedTuple):
    """The cards that the play so far says a seat was dealt, and those that it may have been."""

    sure: Sequence[Card]
    maybe: Sequence[Card]


class Fault(NamedTuple):
    """Why the game cannot be so. `event` is the first that does not fit, if the set-up does."""

    text: Message
    screen: Literal["cards", "tasks", "play"]
    event: int | None = None


class State(NamedTuple):
    """With `unsettled` there is no `turn`, and the tricks wait. With a `fault`, it is the last
    turn that fits. `follows` is what chance adds to a game that the app deals.
    """

    fault: Fault | None = None
    warning: Message | None = None
    room: Sequence[Room] = ()
    picking: Picking | None = None
    unsettled: Message | None = None
    turn: Turn | None = None
    follows: Sequence[EventJson] = ()
    views: Sequence[Tab] = ()


def state(game: Json) -> State:
    try:
        start = deal_of(game, 0)
        if waiting := _passing(start, game):
            return State(unsettled=waiting)
        _refereed(start)
    except DealError as error:
        dealing = error.place[:1] in (("hands",), ("covers",), ("leader",))
        return State(Fault(_said(error), "cards" if dealing else "tasks"))
    events = game.get("events", ())
    played = any("play" in each or "pile" in each for each in events)
    found = State(warning=owners_warning(start))
    if unsettled := _unsettled(start, played):
        picking = None if events else picking_of(start, game)
        views = () if events else views_of(start)
        return found._replace(picking=picking, unsettled=unsettled, views=views)

    def fault(count: int) -> Message | None:
        try:
            _refereed(deal_of(game, count))
        except (DealError, IllegalPlay) as error:
            return _said(error)
        return None

    count = len(events)
    if fault(count):
        count = bisect_left(range(count), True, key=lambda n: bool(fault(n + 1)))
        text = _not_held(deal_of(game, count), events[count].get("play")) or fault(count + 1)
        assert text
        found = found._replace(fault=Fault(text, "play", count))
    deal = deal_of(game, count)
    if game["aim"] == "puzzle" and (follows := drawn_by_chance(deal)):
        return state(game | {"events": [*events, *follows]})._replace(follows=follows)
    if deal.open_choices():
        return found
    fits = knowledge_of(deal)
    seats = fits.whereabouts(lambda route: route.dealt.seat) if deal.hidden else {}
    return found._replace(
        room=[Room(*map(cards_in, seats[seat])) for seat in range(deal.seats) if seats],
        turn=turn_of(fits, own_seat(game), game["terrain"]),
        views=() if found.fault else views_of(deal),
    )


def _passing(start: Deal, game: Json) -> Message | None:
    """One who wants advice must say which cards they passed and got, and those of the dummy."""
    signal, seats = start.signal, {own_seat(game), start.jarvis}
    if not signal or own_seat(game) is None or game.get("events") or open_duties(start):
        return None
    unsaid = (seat for seat, card in enumerate(signal.cards) if card == UNKNOWN)
    due = any(seats & {seat, (seat + signal.step) % start.seats} for seat in unsaid)
    return say("door.gap.passing") if due else None


def _refereed(deal: Deal) -> None:
    """Raises `DealError` if the deal cannot have come about."""
    if deal.hidden:
        if stray := knowledge_of(deal).stray:
            raise DealError(stray.said)
    elif deal.begun:
        stated_game(deal)


def _not_held(deal: Deal, card: Card | None) -> Message | None:
    """The referee would go through the whole hand to show it."""
    if not card or deal.open_choices() or card in deal.played:
        return None
    fits = knowledge_of(deal)
    lacking = fits.knows_hand(fits.seat) and card not in cards_in(fits.maybe_held(fits.seat))
    if not lacking or fits.seat == deal.jarvis:
        return None
    return say("door.turn.not-held", player=deal.player(fits.seat), card=card)


def _said(error: DealError | IllegalPlay) -> Message:
    """Without the remedies that are for a file."""
    if error.message.key == "fault.role-commander":
        return say("door.set-up.not-commander", player=error.message.argument("player"))
    return error.said


def _unsettled(start: Deal, played: bool) -> Message | None:
    """An owner who is still open once a card has been played is forgotten, which is allowed."""
    tapped = {"open-choice.handover": say("door.gap.handover")}
    choices = [c for c in start.open_choices() if not (played and c.key == "open-choice.owners")]
    return together(*(tapped.get(each.key, each) for each in choices)) if choices else None
