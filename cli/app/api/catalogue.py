"""All that the page needs to take a deal in before Python has started."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crew.cli.app.api.games import Announced, GameJson, announced, game_of
from crew.cli.report import logbook, story
from crew.model.cards import DECK, ROCKETS, UNKNOWN, Card, cards_in
from crew.model.dealing import random_deal
from crew.model.language.message import Message, say
from crew.model.missions.editions import EDITIONS, Edition
from crew.model.missions.logbooks import Mission, last_mission, logbook_page, missions
from crew.model.missions.task_cards import printed_cards, task_words
from crew.model.setup import TOKENS

PLAYERS = range(2, 6)


class Seating(NamedTuple):
    """A game before any card is entered."""

    players: int
    challenge: bool
    game: GameJson


class Page(NamedTuple):
    """A mission. A home-made one has no number, and any tasks and tokens."""

    number: int | None
    summary: Message
    topics: Sequence[tuple[Message, Message]]
    tasks: int | None  # None: the players say when they have them all
    tokens: Sequence[str]
    difficulty: int
    task_ids: Sequence[str]
    announced: Sequence[Announced]


class TaskOffer(NamedTuple):
    id: str
    text: Message
    difficulty: dict[int, int]  # by the number of hands


class Box(NamedTuple):
    """One of the two games. Its tasks are `task_cards`, or else any of `task_deck`."""

    name: str
    title: Message
    terms: dict[str, str]
    seatings: Sequence[Seating]
    pages: Sequence[Page]
    logbook: int  # missions; the epilogue follows
    task_deck: Sequence[Card]
    task_cards: Sequence[TaskOffer]
    never_dummy: Sequence[Card]


def catalogue() -> list[Box]:
    return [_box(edition) for edition in EDITIONS.values()]


def _box(edition: Edition) -> Box:
    numbers = (None, *range(1, last_mission(edition.name) + 1))
    cards = printed_cards() if edition.task_cards else ()
    return Box(
        edition.name,
        say("door.game", game=edition.name),
        story.terms_of(edition),
        list(_seatings(edition)),
        [_page(edition, logbook_page(edition.name, number)) for number in numbers],
        len(missions(edition.name)),
        [] if edition.task_cards else [card for card in DECK if card not in cards_in(ROCKETS)],
        [TaskOffer(card.id, task_words(card.id), dict(card.difficulty)) for card in cards],
        ["R4"],
    )


def _seatings(edition: Edition) -> Iterator[Seating]:
    for challenge in (False, True)[: 1 + edition.challenge]:
        for players in PLAYERS[:2] if challenge else PLAYERS:
            deal = random_deal(
                game=edition.name, players=players, challenge=challenge, tasks=0, seed=0
            )
            game = game_of(deal, "solve")
            # The last hand fills itself, so it is the best one to have a card more.
            hands = sorted(([UNKNOWN] * len(hand) for hand in deal.hands), key=len)
            game["deal"] |= {"hands": hands, "covers": {}}
            del game["deal"]["id"]
            yield Seating(players, challenge, game)


def _page(edition: Edition, page: Mission) -> Page:
    known = announced(edition, page)
    if not page.number:
        tokens = () if edition.task_cards else TOKENS
        return Page(None, say("door.own-mission"), (), None, tokens, 0, (), known)
    return Page(
        page.number,
        logbook.summary(page),
        list(logbook.topics(page)),
        None if page.difficulty else page.tasks or len(page.task_ids),
        page.tokens,
        page.difficulty,
        page.task_ids,
        known,
    )
