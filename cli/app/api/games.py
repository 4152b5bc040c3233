"""A game on its way to and from the page. ui/types.d.ts has the shapes."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import Annotated, Literal, NamedTuple, TypeAlias

from crew.model.builder import Builder
from crew.model.cards import UNKNOWN, Card, card_set, cards_in
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.events import Drawn, Event, Played, TurnedUp
from crew.model.formats.files import parse
from crew.model.formats.json_reader import deal_from_json
from crew.model.formats.json_writer import Json, deal_to_json
from crew.model.language.message import Message, Seat, say
from crew.model.language.render import spoken
from crew.model.missions.editions import Edition
from crew.model.missions.logbooks import Mission
from crew.model.missions.special_rules import special_rule
from crew.model.setup import Communication, Lack, Signal

Aim: TypeAlias = Literal["solve", "review", "advise", "puzzle", "seat"]
GameJson: TypeAlias = Annotated[Json, "DealGame"]
QuestionJson: TypeAlias = Annotated[Json, "Question"]
EventJson: TypeAlias = Annotated[Json, "Event"]


class Opened(NamedTuple):
    """A game in a file, or the `fault` for which it cannot be read."""

    game: GameJson | None
    label: Message | None = None
    fault: Message | None = None


def announced(edition: Edition, page: Mission) -> list[tuple[Card, Message]]:
    """The cards whose holder the whole table knows, each with the question for it."""
    question = say("door.gap.commander", title=edition.commander_term, suit=edition.suit("R"))
    cards = [("R4", question)]
    if card := special_rule(page.special).collector:
        cards.append((card, say("door.gap.holder", card=card)))
    return cards


def game_of(deal: Deal, aim: Aim | None = None) -> Json:
    """For the page, which takes it in like a link of version 1. The deal suggests the `aim`."""
    told = card_set(card for card, _ in announced(deal.edition, deal.logbook_page))
    known = [seat for seat, held in enumerate(deal.held) if held & ~told and seat != deal.jarvis]
    if aim is None:
        one_hand = len(known) == 1 and UNKNOWN not in deal.hands[known[0]] and not deal.piles
        aim = "advise" if one_hand else "review" if deal.played else "solve"
    names = [spoken().text(Seat(-1, deal.player(seat).name)) for seat in range(deal.seats)]
    usual: Json = {"game": deal.game, "mission": None, "names": names, "covers": {}, "played": []}
    return {
        "version": 1,
        "aim": aim,
        "me": known[0] if aim == "advise" else 0,
        "terrain": None,
        "dummy": deal.jarvis,
        "deal": usual | deal_to_json(deal) | {"deck": cards_in(deal.deck)},
        "trial": None,
    }


def own_seat(game: Json) -> int | None:
    """Only a player who wants advice has one, or who sits among advisers."""
    return game["me"] if game["aim"] in ("advise", "seat") else None


def example() -> Deal:
    """The game that a first visit offers."""
    return parse(files("crew.cli.app.api").joinpath("example.crew").read_bytes())


def deal_of(game: Json, count: int | None = None) -> Deal:
    """The deal after the first `count` events, or all. Raises `DealError`."""
    record, events = game["deal"], game.get("events", [])[:count]
    if game["aim"] == "review":
        record = record | {"hands": _as_dealt(game, events)}
    try:
        deal = deal_from_json(record)
        if not events:
            return deal
        builder = Builder.of(deal).add(*_events(deal, events))
        if builder.draws or builder.past_draw(deal.seats):
            builder.draws += (UNKNOWN,) * (deal.seats - len(builder.draws))
        deal = builder.deal()
        # Known hands put a pile in order, which the reader works out.
        return deal_from_json(deal_to_json(deal)) if deal.piles else deal
    except DealError as error:
        raise error.at(field="") from None  # a player never sees the JSON


def _events(start: Deal, events: Sequence[Json]) -> Iterator[Event]:
    # What the dummy turns up may have come to it in the draw.
    yield from (Drawn(each["seat"], each["drawn"]) for each in events if "drawn" in each)
    fallen = len(start.played)
    for event in events:
        match event:
            case {"play": card}:
                yield Played((card,))
                fallen += 1
            case {"pile": cards, "seat": winner}:
                if fallen % start.seats or len(cards) != start.seats:
                    raise DealError(say("door.turn.not-a-trick"))
                yield Played(tuple(cards), winner=winner)
                fallen += len(cards)
            case {"show": card, "seat": seat, "mark": mark}:
                yield Communication(seat, card, mark, fallen // start.seats + 1)
            case {"turned": card, "under": top} if start.covers.get(top) == UNKNOWN:
                yield TurnedUp(top, card)
            case {"lacks": cards, "seat": seat, "after": after}:
                yield Lack(seat, tuple(cards), after)


def _as_dealt(game: Json, events: Sequence[Json]) -> list[list[Card]]:
    """A card that changed hands may have been entered among those that its taker had left."""
    hands, signal = [list(hand) for hand in game["deal"]["hands"]], game["deal"].get("distress")
    moves = [(each["seat"], each["drawn"], 1) for each in events if "drawn" in each]
    if isinstance(signal, dict):
        step = Signal(signal["direction"], ()).step
        moves += [(seat, card, step) for seat, card in enumerate(signal["cards"])]
    for giver, card, step in moves:
        taker = (giver + step) % len(hands)
        # Who had R4 was asked for, and a whole hand or a column is entered as it was dealt.
        as_left = all(UNKNOWN in hands[s] and s != game["dummy"] for s in (giver, taker))
        if as_left and card in hands[taker] and card not in (UNKNOWN, "R4"):
            hands[taker][hands[taker].index(card)] = UNKNOWN
            hands[giver][hands[giver].index(UNKNOWN)] = card
    return hands
