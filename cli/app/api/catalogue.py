"""All that the page needs to take a deal in before Python has started."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crew.cli.app.api.games import announced
from crew.cli.report import logbook, story
from crew.model.cards import DECK, ROCKETS, Card, cards_in
from crew.model.dealing import random_deal
from crew.model.language.message import Message, say
from crew.model.missions.allocation import FACE_DOWN
from crew.model.missions.editions import EDITIONS, Edition
from crew.model.missions.logbooks import Mission, last_mission, logbook_page, missions
from crew.model.missions.special_rules import special_rule
from crew.model.missions.task_cards import printed_cards, task_words
from crew.model.setup import TOKENS

PLAYERS = range(2, 6)


class Seating(NamedTuple):
    """How a deck is dealt. Each person gets `size` cards, and if `long`, one gets one more."""

    players: int
    challenge: bool
    deck: Sequence[Card]
    size: int
    long: bool
    columns: int  # the dummy's, of two cards each
    alone: int = 0  # its cards with nothing under them


class Page(NamedTuple):
    """A mission. A home-made one has no number, and any tasks and tokens."""

    number: int | None
    summary: Message
    topics: Sequence[tuple[Message, Message]]
    tasks: int | None  # None: the players say when they have them all
    tokens: Sequence[str]
    difficulty: int
    timed_difficulty: int | None  # None: it has no clock
    task_ids: Sequence[str]
    announced: Sequence[tuple[Card, Message]]
    roles: int
    one_taker: bool
    face_down: bool  # the tasks, until the commander gives them to a player
    handover: bool  # with five players
    token_change: bool
    terrain: bool


class TaskOffer(NamedTuple):
    id: str
    text: Message
    difficulty: dict[int, int]  # by the number of hands
    predicts: bool


class Box(NamedTuple):
    """One of the two games. Its tasks are `task_cards`, or else any of `task_deck`."""

    name: str
    title: Message
    terms: dict[str, str]
    dummy: Message
    seatings: Sequence[Seating]
    pages: Sequence[Page]
    logbook: int  # missions; the epilogue follows
    free_redeal: bool
    task_deck: Sequence[Card]
    task_cards: Sequence[TaskOffer]


def catalogue() -> list[Box]:
    return [_box(edition) for edition in EDITIONS.values()]


def _box(edition: Edition) -> Box:
    numbers = (None, *range(1, last_mission(edition.name) + 1))
    cards = printed_cards() if edition.task_cards else ()
    return Box(
        edition.name,
        say("door.game", game=edition.name),
        story.terms_of(edition),
        edition.dummy_name,
        list(_seatings(edition)),
        [_page(edition, logbook_page(edition.name, number)) for number in numbers],
        len(missions(edition.name)),
        edition.free_redeal,
        [] if edition.task_cards else [card for card in DECK if card not in cards_in(ROCKETS)],
        [TaskOffer(c.id, task_words(c.id), dict(c.difficulty), bool(c.predicts)) for c in cards],
    )


def _seatings(edition: Edition) -> Iterator[Seating]:
    for challenge in (False, True)[: 1 + edition.challenge]:
        for players in PLAYERS[:2] if challenge else PLAYERS:
            deal = random_deal(
                game=edition.name, players=players, challenge=challenge, tasks=0, seed=0
            )
            long = not deal.covers and deal.deck.bit_count() > deal.tricks * players
            deck = cards_in(deal.deck)
            yield Seating(players, challenge, deck, deal.tricks, long, len(deal.covers))


def _page(edition: Edition, page: Mission) -> Page:
    own, special = not page.number, special_rule(page.special)
    return Page(
        number=page.number or None,
        summary=say("door.own-mission") if own else logbook.summary(page),
        topics=() if own else list(logbook.topics(page)),
        tasks=None if own or page.difficulty else page.tasks or len(page.task_ids),
        tokens=TOKENS if own and not edition.task_cards else page.tokens,
        difficulty=page.difficulty,
        timed_difficulty=page.timed_difficulty or page.difficulty if page.clock else None,
        task_ids=page.task_ids,
        announced=announced(edition, page),
        roles=special.roles,
        one_taker=page.allocation in ("decision", "one-seat"),
        face_down=page.allocation in FACE_DOWN,
        handover=edition.handover if own else page.handover,
        token_change=bool(special.token_change),
        terrain=page.talk_limit == "unfamiliar-terrain",
    )
