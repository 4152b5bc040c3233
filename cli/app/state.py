"""Takes one tap, and says what may be tapped next."""

from collections.abc import Sequence
from typing import NamedTuple

from crew.cli.app import set_up, turns
from crew.cli.app.choices import Act, Change, refereed
from crew.cli.app.games import Gap, deal_json, deal_of, first_gap
from crew.cli.app.set_up import SetUp
from crew.cli.app.turns import Turn
from crew.cli.app.views import View, views_of
from crew.cli.report.story import as_sentence
from crew.model.cards import Card, cards_in
from crew.model.deal import Deal
from crew.model.dealing import difficulty_warning
from crew.model.english import listing, sentence
from crew.model.errors import DealError
from crew.model.formats.json_reader import deal_from_json
from crew.model.formats.json_writer import Json
from crew.model.hidden.completions import Completions

ACTS: dict[str, Change] = {
    "owner": set_up.with_owner,
    "predict": set_up.with_prediction,
    "role": set_up.with_role,
    "handover": set_up.with_handover,
    "signal": set_up.with_signal,
    "pass": set_up.with_passed,
    "play": turns.with_card,
    "pile": turns.with_pile,
    "show": turns.with_shown,
    "draw": turns.with_drawn,
    "turn-up": turns.with_turned_up,
    "take-back": turns.taken_back,
    "rewind": turns.rewound,
}


class Room(NamedTuple):
    """The cards that the play so far says a seat was dealt, and those that it may have been."""

    sure: Sequence[Card]
    maybe: Sequence[Card]


class State(NamedTuple):
    """A game with a `gap` or a `fault` has nothing else. One with `unsettled` has no `turn`."""

    game: Json
    gap: Gap | None = None
    fault: str = ""
    warning: str = ""
    room: Sequence[Room] = ()
    set_up: SetUp | None = None
    unsettled: str = ""
    turn: Turn | None = None
    views: Sequence[View] = ()


def state(game: Json, trial: bool = False, act: Act | None = None) -> State:
    """Raises `DealError` for an `act` that the rules refuse. With `trial`, it is played aside."""
    if act:
        return _acted(game, trial, act)
    if gap := first_gap(game):
        return State(game, gap)
    try:
        deal = deal_of(game, trial=trial)
        return _state(game, deal, refereed(deal))
    except DealError as error:
        return State(game, fault=sentence(str(error)))


def _acted(game: Json, trial: bool, act: Act) -> State:
    name, *arguments = act
    if name == "terrain":
        return state(game | {"terrain": arguments[0]})
    if name == "try":  # from a line of an answer, which may have another set-up
        deal = turns.rewound(deal_from_json(arguments[0]), arguments[1])
    else:
        by_chance = [trial or game["aim"] == "puzzle"] * (name == "play")
        deal = ACTS[name](deal_of(game, trial=trial), *arguments, *by_chance)
    # Read again as it will be saved, since known hands put a pile in order.
    deal = deal_from_json(deal_json(deal))
    fits = refereed(deal)
    if fits and fits.stray:
        raise DealError(fits.stray.words)
    return _state(game | {"trial" if trial else "deal": deal_json(deal)}, deal, fits)


def _state(game: Json, deal: Deal, fits: Completions | None) -> State:
    unsettled = deal.open_choices()
    seats = fits.whereabouts(lambda route: route.dealt.seat) if fits else {}
    return State(
        game,
        warning=as_sentence(deal, warning) if (warning := difficulty_warning(deal)) else "",
        room=[Room(*map(cards_in, seats[seat])) for seat in range(deal.seats) if seats],
        set_up=set_up.set_up_of(deal, game["aim"], game["terrain"]),
        unsettled=f"Before the first card, settle {listing(unsettled)}." if unsettled else "",
        turn=None if unsettled else turns.turn_of(fits or Completions(deal)),
        views=views_of(deal),
    )
