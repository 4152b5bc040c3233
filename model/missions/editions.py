"""Each game's names and switches."""

from typing import Literal, NamedTuple, TypeAlias

from crew.model.cards import SUIT_NAMES
from crew.model.errors import DealError, literal, quoted
from crew.model.language.message import Message, say
from crew.model.missions.allocation import Allocation

GameName: TypeAlias = Literal["planet-nine", "deep-sea"]


class Edition(NamedTuple):
    name: GameName
    title: str
    spelling: str  # a pattern for the name as people write it, in lower-case letters and digits
    commander: str
    rocket: str
    dummy: str  # the third seat of a game for two
    allocation: Allocation  # where a mission names no other
    task_cards: bool  # a task is a card with an id and a difficulty, not a card to win with a token
    handover: bool
    challenge: bool  # whether it has Challenge for Three
    free_redeal: bool  # a loss that nobody could have avoided costs no attempt
    epilogue: int  # the difficulty of the first mission after the logbook, if play goes on

    @property
    def dummy_name(self) -> Message:
        return say(f"name.{self.dummy.lower()}")

    @property
    def commander_term(self) -> Message:
        return say(f"term.{self.commander}")

    def suit(self, suit: str) -> Message:
        return say(f"suit.{self.rocket if suit == 'R' else SUIT_NAMES[suit]}")


PLANET_NINE = Edition(
    name="planet-nine",
    title="The Quest for Planet Nine",
    spelling="((the)?questfor)?planet(nine|9)",
    commander="commander",
    rocket="rocket",
    dummy="JARVIS",
    allocation="draft",
    task_cards=False,
    handover=True,
    challenge=True,
    free_redeal=False,
    epilogue=0,
)
DEEP_SEA = Edition(
    name="deep-sea",
    title="Mission Deep Sea",
    spelling="(mission)?deepsea",
    commander="captain",
    rocket="submarine",
    dummy="Tonoja",
    allocation="draft-with-passing",
    task_cards=True,
    handover=False,
    challenge=False,
    free_redeal=True,
    epilogue=18,
)
EDITIONS = {edition.name: edition for edition in (PLANET_NINE, DEEP_SEA)}
DEFAULT = PLANET_NINE  # of a deal that names no game


def edition_of(game: object) -> Edition:
    for edition in EDITIONS.values():
        if game == edition.name:
            return edition
    raise no_such_game(game)


def no_such_game(game: object) -> DealError:
    message = say("fault.no-such-game", given=quoted(game), games=map(literal, EDITIONS))
    return DealError(message, ("game",))
