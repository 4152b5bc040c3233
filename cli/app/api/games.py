"""A game as the app keeps it: a deal as JSON that may be half entered, and what it is for."""

from importlib.resources import files
from typing import Annotated, Literal, NamedTuple, TypeAlias

from crew.model.cards import UNKNOWN, Card, card_set, cards_in
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.formats.files import parse
from crew.model.formats.json_reader import deal_from_json
from crew.model.formats.json_writer import Json, deal_to_json
from crew.model.language.message import Message, say
from crew.model.language.render import spoken
from crew.model.missions.editions import Edition, edition_of
from crew.model.missions.logbooks import Mission, logbook_page
from crew.model.missions.special_rules import special_rule

# docs/app.md has the format. cli/app/ui/saved.js opens every version.
VERSION = 1
Aim: TypeAlias = Literal["solve", "review", "advise", "puzzle"]
# As JSON. ui/types.d.ts has the type that each names.
GameJson: TypeAlias = Annotated[Json, "Game"]
DealJson: TypeAlias = Annotated[Json, "Deal"]
QuestionJson: TypeAlias = Annotated[Json, "Question"]
_PLAY = ("played", "communications")


class Missing(NamedTuple):
    """What must be entered next, and on which screen."""

    screen: Literal["mission", "cards", "tasks"]
    text: Message


class Announced(NamedTuple):
    """A card whose holder the whole table knows."""

    card: Card
    question: Message


def announced(edition: Edition, page: Mission) -> list[Announced]:
    question = say("door.gap.commander", title=edition.commander_term, suit=edition.suit("R"))
    cards = [Announced("R4", question)]
    if card := special_rule(page.special).collector:
        cards.append(Announced(card, say("door.gap.holder", card=card)))
    return cards


def deal_json(deal: Deal) -> Json:
    """With every field that the page reads, even at its default."""
    return {
        "game": deal.game,
        "mission": None,
        "names": [spoken().text(deal.player(seat)) for seat in range(deal.seats)],
        "covers": {},
        "played": [],
        **deal_to_json(deal),
        "deck": cards_in(deal.deck),
    }


def game_of(deal: Deal, aim: Aim | None = None) -> Json:
    """Without an `aim`, it gets the one that the deal suggests."""
    told = card_set(each.card for each in announced(deal.edition, deal.logbook_page))
    known = [seat for seat, held in enumerate(deal.held) if held & ~told and seat != deal.jarvis]
    if aim is None:
        one_hand = len(known) == 1 and UNKNOWN not in deal.hands[known[0]] and not deal.piles
        aim = "advise" if one_hand else "review" if deal.played else "solve"
    return {
        "version": VERSION,
        "aim": aim,
        "me": known[0] if aim == "advise" else 0,
        "terrain": None,
        "dummy": deal.jarvis,
        "deal": deal_json(deal),
        "trial": None,
    }


def own_seat(game: Json) -> int | None:
    """Only a player who wants advice has one."""
    return game["me"] if game["aim"] == "advise" else None


def example() -> Deal:
    """The game that a first visit offers."""
    return parse(files("crew.cli.app.api").joinpath("example.crew").read_bytes())


def first_gap(game: Json) -> Missing | None:
    """What keeps the game from being a deal yet."""
    deal = game["deal"]
    edition = edition_of(deal["game"])
    page, hands = logbook_page(edition.name, deal["mission"]), deal["hands"]
    listed = {card for hand in hands for card in hand}
    if game["aim"] == "puzzle" and UNKNOWN in listed:
        return Missing("mission", say("door.gap.puzzle"))
    if game["aim"] == "advise" and UNKNOWN in hands[game["me"]]:
        return Missing("cards", say("door.gap.own-cards"))
    if game["dummy"] is not None:
        face_down = list(deal["covers"].values()).count(UNKNOWN)
        if hands[game["dummy"]].count(UNKNOWN) > face_down:
            return Missing("cards", say("door.gap.face-up", dummy=edition.dummy_name))
    for card, question in announced(edition, page):
        if card in deal["deck"] and card not in listed:
            return Missing("cards", question)
    tasks = len(deal["tasks"])
    if tasks < page.tasks:
        left = page.tasks - tasks
        return Missing(
            "tasks", say("door.gap.more-tasks" if tasks else "door.gap.tasks", count=left)
        )
    if not tasks and (page.difficulty or not (page.number or deal.get("objectives"))):
        return Missing("tasks", say("door.gap.tasks", count=0))
    return None


def deal_of(game: Json, *, trial: bool = False) -> Deal:
    """Raises `DealError` unless it is entered far enough."""
    if gap := first_gap(game):
        raise DealError(gap.text)
    return read_deal(game["trial" if trial else "deal"])


def read_deal(record: Json) -> Deal:
    """A player never sees the JSON, so a fault does not start with the path of its field."""
    try:
        return deal_from_json(record)
    except DealError as error:
        raise error.at(field="") from None


def play_of(game: Json) -> Json:
    """The cards played and shown, if any, and what they tell that a player lacks."""
    play = {key: value for key in _PLAY if (value := game["deal"].get(key))}
    return play | {"lacks": game["deal"]["lacks"]} if play and "lacks" in game["deal"] else play


def start_of(game: Json) -> Deal:
    """The deal before its first card."""
    lacks = [each for each in game["deal"].get("lacks") or () if not each.get("after")]
    return deal_of(game | {"deal": game["deal"] | dict.fromkeys(_PLAY) | {"lacks": lacks}})
