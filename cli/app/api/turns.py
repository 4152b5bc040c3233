"""A game under way: the table as it is now, and what may be played, shown or turned up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from crew.cli.app.api.taps import Button, Menu
from crew.cli.report import lines
from crew.cli.report.opening import ruling_report
from crew.cli.report.records import Crew, Headline, Play, Said
from crew.model.answers import Status
from crew.model.cards import BIT, SUIT, UNKNOWN, Card, CardSet, card_set, cards_in
from crew.model.deal import Deal
from crew.model.dealing import Dice, random_draws
from crew.model.formats.json_writer import Json
from crew.model.hidden.knowledge import Knowledge
from crew.model.hidden.routes import Spot
from crew.model.hidden.ruling import shared_ruling
from crew.model.hidden.statements import covered_columns
from crew.model.language.message import Message, say
from crew.model.missions.task_cards import lacks_prediction
from crew.model.referee.communication import objection_to_showing
from crew.model.setup import Communication, Mark
from crew.solver.advice.talk import fits_terrain
from crew.solver.solve import solve

# A puzzle should not be lost to mission 12's draw, so it gets the first of these that allows a win.
KIND_DRAWS = 20


class Showable(NamedTuple):
    card: Card
    marks: Sequence[Button]


class Talker(NamedTuple):
    seat: int
    cards: Sequence[Showable]


class Turn(NamedTuple):
    """`line` has only its last frame. Once no card is due there is an `ending`."""

    crew: Crew
    line: Play
    status: Status
    warnings: Sequence[Said]
    asides: Sequence[Menu]  # what may have come to light
    out: Sequence[Sequence[str]]  # for each hand that is not known, the suits that it is out of
    ending: Headline | None = None
    seat: int | None = None
    prompt: Message | None = None
    cards: Sequence[Card] = ()  # that may be played; of a hand that is not known, in some case
    talkers: Sequence[Talker] = ()
    between: bool = False  # tricks


def turn_of(fits: Knowledge, me: int | None, terrain: int | None) -> Turn:
    deal, ruling = fits.known, shared_ruling(fits)
    line, seats = lines.played(deal, ruling), range(deal.seats)
    report = ruling_report(deal, ruling, line)
    line = line._replace(frames=line.frames[-1:])
    asides = [*drawing(deal, me), *turning_up(fits)]
    out = [fits.out_of(seat) for seat in seats]
    turn = Turn(report.crew, line, ruling.status, report.warnings, asides, out)
    if ruling.seat is None or not report.choices or len(deal.played) == deal.tricks * deal.seats:
        secrets = list(_predictions(deal)) if ruling.status == "open" else []
        ending = Headline(say("door.turn.secret"), "unsure") if secrets else report.headline
        return turn._replace(
            ending=ending, asides=secrets or [a._replace(due=False) for a in asides]
        )
    seat, on_table = ruling.seat, ruling.on_table
    held, legal = fits.maybe_held(seat), fits.surely_legal()
    if not fits.knows_hand(seat):
        led = SUIT[on_table[0][0]] if on_table else 0
        legal = held & led if fits.surely_held(seat) & led else held
    prompt = say(
        "door.turn.prompt", player=deal.player(seat), trick=ruling.trick, lead=not on_table
    )
    if not on_table and any(menu.due for menu in drawing(deal, me)) and ruling.trick == 2:
        prompt = say("door.turn.draw-first", prompt=prompt)
    talkers = (Talker(seat, list(_showable(fits, seat, terrain))) for seat in seats)
    return turn._replace(
        seat=seat,
        prompt=prompt,
        cards=cards_in(legal),
        talkers=() if on_table else [talker for talker in talkers if talker.cards],
        between=not on_table,
    )


def _showable(fits: Knowledge, seat: int, terrain: int | None) -> Iterator[Showable]:
    deal, maybe, sure = fits.known, fits.maybe_held(seat), fits.surely_held(seat)
    trick, earlier = len(deal.played) // deal.seats + 1, deal.communications

    def allowed(shown: Communication) -> bool:
        if objection_to_showing(deal, None, deal.setup, shown, earlier):
            return False
        return not terrain or fits_terrain(replace(deal, communications=(*earlier, shown)), terrain)

    for card in cards_in(maybe):
        marks: list[Mark | None] = [*_marks(card, maybe, sure)]
        options = [
            Button(say("door.turn.mark", mark=mark or ""), ("add", show_event(shown)))
            for mark in marks + [None] * bool(marks)
            if allowed(shown := Communication(seat, card, mark, trick))
        ]
        if options:
            yield Showable(card, options)


def show_event(shown: Communication) -> Json:
    return {"show": shown.card, "seat": shown.seat, "mark": shown.mark}


def _marks(card: Card, maybe: CardSet, sure: CardSet) -> Iterator[Mark]:
    """Those that can be true of a hand that holds `sure`, and nothing but `maybe`."""
    others = SUIT[card[0]] & ~BIT[card]
    lower, higher = others & BIT[card] - 1, others & -BIT[card]
    if maybe & lower and not sure & higher:
        yield "highest"
    if maybe & higher and not sure & lower:
        yield "lowest"
    if not sure & others:
        yield "only"


def drawing(deal: Deal, me: int | None) -> Iterator[Menu]:
    """Mission 12. A player sees the card that they lose, and the one that they draw."""
    if len(deal.played) < deal.seats:
        return
    left = deal.deck & ~card_set(deal.played[: deal.seats])
    for seat, drawn in enumerate(deal.draws):
        if me not in (None, seat, (seat + 1) % deal.seats):
            continue
        whole = UNKNOWN not in deal.hands[seat] and not deal.signal
        cards = [
            Button(card, ("add", _drawn_event(deal, seat, card)), card == drawn)
            for card in (*cards_in(left & deal.held[seat] if whole else left), UNKNOWN)
        ]
        due = drawn == UNKNOWN and (me is not None or len(deal.played) < 2 * deal.seats)
        yield Menu(say("door.turn.drawn", player=deal.player(seat)), cards, due)


def _drawn_event(deal: Deal, seat: int, card: Card) -> Json:
    return {"drawn": card, "seat": seat, "after": deal.seats}


def drawn_by_chance(deal: Deal) -> list[Json]:
    """Mission 12's draw, if it is due in a game that the app deals."""
    if len(deal.played) != deal.seats or {*deal.draws} != {UNKNOWN}:
        return []
    if (deal := replace(deal, draws=())).hidden:
        return []
    draws = random_draws(deal, None, deal.played, Dice("draw", *deal.played))
    deals = [replace(deal, draws=each) for each in islice(draws, KIND_DRAWS)]
    kind = next((d for d in deals if solve(d, time_limit=0.5).verdict == "winnable"), deals[0])
    return [_drawn_event(deal, seat, card) for seat, card in enumerate(kind.draws)]


def turning_up(fits: Knowledge) -> Iterator[Menu]:
    deal, jarvis = fits.known, fits.known.jarvis
    if jarvis is None or UNKNOWN not in deal.covers.values():
        return
    taken = len(deal.played) // deal.seats * deal.seats
    covered = covered_columns(deal, ~card_set(deal.played[:taken]))
    spots = fits.whereabouts(lambda route: route.later)
    for top, under in deal.covers.items():
        sure, maybe = spots.get(Spot(jarvis, top), (0, 0))
        unplayed: CardSet = maybe & ~card_set(deal.played)
        if under == UNKNOWN and top not in covered and unplayed and not sure:
            event = {"under": top, "after": taken}
            cards = [Button(c, ("add", event | {"turned": c})) for c in cards_in(unplayed)]
            yield Menu(say("door.turn.turned-up", dummy=deal.player(jarvis), card=top), cards, True)


def _predictions(deal: Deal) -> Iterator[Menu]:
    for number, task in enumerate(deal.tasks):
        if lacks_prediction(task) and task.owner is not None:
            numbers = [Button(str(n), ("predict", number, n)) for n in range(deal.tricks + 1)]
            title = say("door.turn.predicted", player=deal.player(task.owner))
            yield Menu(title, numbers, due=True, cards=False)
