"""A game under way: the table as it is now, and what may be played, shown or turned up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, get_args

from crew.cli.app.api.choices import Button, Menu, handed_back, players_of, possible
from crew.cli.report import lines
from crew.cli.report.opening import ruling_report
from crew.cli.report.records import Crew, Headline, Play, Said
from crew.model.builder import Builder, after
from crew.model.cards import SUIT, UNKNOWN, Card, CardSet, card_set, cards_in
from crew.model.deal import Deal
from crew.model.dealing import Dice, random_draws
from crew.model.errors import DealError
from crew.model.events import Drawn, Played, TurnedUp
from crew.model.hidden.knowledge import Knowledge
from crew.model.hidden.routes import Spot
from crew.model.hidden.ruling import shared_ruling
from crew.model.hidden.statements import covered_columns
from crew.model.language.message import Message, Seat, say
from crew.model.referee.communication import objection_to_showing, showable
from crew.model.setup import Communication, Mark
from crew.solver.solve import solve

# A puzzle should not be lost to mission 12's draw, so it gets the first of these that allows a win.
KIND_DRAWS = 20


class Showable(NamedTuple):
    card: Card
    marks: Sequence[Button]


class Talker(NamedTuple):
    name: Seat
    cards: Sequence[Showable]


class Turn(NamedTuple):
    """`line` has only its last frame. Once the mission is decided there is an `ending`."""

    crew: Crew
    line: Play
    warnings: Sequence[Said]
    ending: Headline | None = None
    seat: int | None = None
    prompt: Message | None = None
    cards: Sequence[Card] = ()  # that may be played
    guessing: bool = False  # the hand is not known, so they are all that it may hold
    talkers: Sequence[Talker] = ()
    pile: Sequence[Card] = ()  # that may be in the coming trick, if it can be entered as a pile
    asides: Sequence[Menu] = ()  # cards that may have come to light


def turn_of(fits: Knowledge, me: int | None) -> Turn:
    deal, ruling = fits.known, shared_ruling(fits)
    line = lines.played(deal, ruling)
    report = ruling_report(deal, ruling, line)
    players = players_of(deal, me)
    crew = report.crew._replace(names=players)
    turn = Turn(crew, line._replace(frames=line.frames[-1:]), report.warnings)
    if ruling.seat is None or not report.choices or len(deal.played) == deal.tricks * deal.seats:
        return turn._replace(ending=report.headline, asides=list(_drawn(deal, players)))
    seat, on_table = ruling.seat, ruling.on_table
    held, legal = fits.maybe_held(seat), fits.surely_legal()
    guessing = held != fits.surely_held(seat)
    if guessing:
        led = SUIT[on_table[0][0]] if on_table else 0
        legal = held & led if fits.surely_held(seat) & led else held
    unplayed = deal.deck & ~card_set(deal.played)
    between = not on_table
    return turn._replace(
        seat=seat,
        prompt=say("door.turn.prompt", player=players[seat], trick=ruling.trick, own=seat == me),
        cards=cards_in(legal),
        guessing=guessing,
        talkers=[t for player in players if between and (t := _talker(fits, player)).cards],
        pile=cards_in(unplayed) if between else (),
        asides=[*_drawn(deal, players), *turning_up(fits)],
    )


def _talker(fits: Knowledge, player: Seat) -> Talker:
    seat = player.number
    deal, setup, held = fits.known, fits.known.setup, fits.maybe_held(seat)
    trick, known = len(deal.played) // deal.seats + 1, held == fits.surely_held(seat)
    true_marks, cards = showable(cards_in(held)), []
    for card in true_marks if known else cards_in(held):
        marks: list[Mark | None] = [true_marks[card]] if known else list(get_args(Mark))
        options = []
        for mark in (*marks, None):
            shown, earlier = Communication(seat, card, mark, trick), deal.communications
            if not objection_to_showing(deal, None, setup, shown, earlier):
                label = say("door.turn.mark", mark=mark or "")
                options.append(Button(label, ("show", seat, card, mark)))
        if options:
            cards.append(Showable(card, options))
    return Talker(player, cards)


def _drawn(deal: Deal, players: Sequence[Seat]) -> Iterator[Menu]:
    if len(deal.played) != deal.seats:
        return
    for seat, drawn in enumerate(deal.draws):
        cards = [
            Button(card, ("draw", seat, card), card == drawn)
            for card in (*cards_in(deal.deck & ~card_set(deal.played)), UNKNOWN)
            if possible(with_drawn, deal, seat, card)
        ]
        yield Menu(say("door.turn.drawn", player=players[seat]), cards, cards=True)


def turning_up(fits: Knowledge) -> Iterator[Menu]:
    deal, jarvis = fits.known, fits.known.jarvis
    if jarvis is None or UNKNOWN not in deal.covers.values():
        return
    taken = card_set(deal.played[: len(deal.played) // deal.seats * deal.seats])
    covered, spots = covered_columns(deal, ~taken), fits.whereabouts(lambda route: route.later)
    for top, under in deal.covers.items():
        sure, maybe = spots.get(Spot(jarvis, top), (0, 0))
        unplayed: CardSet = maybe & ~card_set(deal.played)
        if under == UNKNOWN and top not in covered and unplayed and not sure:
            cards = [Button(card, ("turn-up", top, card)) for card in cards_in(unplayed)]
            title = say("door.turn.turned-up", dummy=deal.player(jarvis), card=top)
            yield Menu(title, cards, cards=True)


def with_card(deal: Deal, card: Card, by_chance: bool) -> Deal:
    return _after_draw(after(deal, Played((card,))), by_chance)


def with_pile(deal: Deal, cards: Sequence[Card], winner: int) -> Deal:
    if len(deal.played) % deal.seats or len(cards) != deal.seats:
        raise DealError(say("door.turn.not-a-trick"))
    return _after_draw(after(deal, Played(tuple(cards), winner=winner)), by_chance=False)


def _after_draw(deal: Deal, by_chance: bool) -> Deal:
    """Mission 12's draw is unknown until it is entered, unless the app is the one who deals."""
    if not deal.draw_open or len(deal.played) != deal.seats:
        return deal
    if not by_chance or deal.hidden:
        return replace(deal, draws=(UNKNOWN,) * deal.seats)
    draws = random_draws(deal, None, deal.played, Dice("draw", *deal.played))
    deals = [replace(deal, draws=each) for each in islice(draws, KIND_DRAWS)]
    return next((d for d in deals if solve(d, time_limit=0.5).verdict == "winnable"), deals[0])


def with_shown(deal: Deal, seat: int, card: Card, mark: Mark | None) -> Deal:
    return after(deal, Communication(seat, card, mark, len(deal.played) // deal.seats + 1))


def with_drawn(deal: Deal, seat: int, card: Card) -> Deal:
    hands = handed_back(deal, card, seat, (seat + 1) % deal.seats)
    return Builder.of(deal).add(Drawn(seat, card)).deal(hands=hands)


def with_turned_up(deal: Deal, top: Card, card: Card) -> Deal:
    return after(deal, TurnedUp(top, card))


def rewound(deal: Deal, index: int) -> Deal:
    """Mission 12's draw is taken back with trick 1."""
    return replace(deal.before(index), draws=deal.draws if index >= deal.seats else ())


def taken_back(deal: Deal) -> Deal:
    """Without the last card that was played or shown."""
    shown = deal.communications
    if shown and (shown[-1].trick - 1) * deal.seats == len(deal.played):
        return replace(deal, communications=shown[:-1])
    return rewound(deal, max(0, len(deal.played) - 1))
