"""Takes one tap, and says what may be tapped next."""

from collections.abc import Sequence
from typing import NamedTuple

from crew.cli.app.api import set_up, turns
from crew.cli.app.api.choices import Act, Change, refereed
from crew.cli.app.api.games import (
    GameJson,
    Missing,
    deal_json,
    deal_of,
    first_gap,
    own_seat,
    play_of,
    read_deal,
    start_of,
)
from crew.cli.app.api.set_up import SetUp
from crew.cli.app.api.turns import Turn
from crew.cli.app.api.views import Tab, views_of
from crew.model.cards import Card, cards_in
from crew.model.deal import Deal
from crew.model.dealing import difficulty_warning
from crew.model.errors import DealError, IllegalPlay
from crew.model.formats.json_writer import Json
from crew.model.hidden.knowledge import knowledge_of
from crew.model.language.message import Message, say, together

SET_UP_ACTS: dict[str, Change] = {
    "owner": set_up.with_owner,
    "predict": set_up.with_prediction,
    "role": set_up.with_role,
    "handover": set_up.with_handover,
    "signal": set_up.with_signal,
    "pass": set_up.with_passed,
}
PLAY_ACTS: dict[str, Change] = {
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
    """A game with a `gap` or a `fault` has nothing else. One with `unsettled` has no `turn`.

    Its tricks wait meanwhile, so that a task can be put right without entering them again.
    """

    game: GameJson
    gap: Missing | None = None
    fault: Message | None = None
    warning: Message | None = None
    room: Sequence[Room] = ()
    set_up: SetUp | None = None
    unsettled: Message | None = None
    turn: Turn | None = None
    views: Sequence[Tab] = ()


def state(game: Json, trial: bool = False, act: Act | None = None) -> State:
    """Raises `DealError` for an `act` that the rules refuse. With `trial`, it is played aside."""
    if act:
        return _state(_acted(game, trial, act), trial)
    try:
        return _state(game, trial)
    except (DealError, IllegalPlay) as error:
        return State(game, fault=error.said)


def _acted(game: Json, trial: bool, act: Act) -> Json:
    name, *arguments = act
    if name == "terrain":
        return game | {"terrain": arguments[0]}
    if change := SET_UP_ACTS.get(name):
        return game | {"deal": deal_json(change(start_of(game), *arguments)) | play_of(game)}
    if name == "try":  # from a line of an answer, which may have another set-up
        deal = turns.rewound(read_deal(arguments[0]), arguments[1])
    else:
        by_chance = [trial or game["aim"] == "puzzle"] * (name == "play")
        deal = PLAY_ACTS[name](deal_of(game, trial=trial), *arguments, *by_chance)
    # Read again as it will be saved, since known hands put a pile in order.
    return game | {"trial" if trial else "deal": deal_json(read_deal(deal_json(deal)))}


def _state(game: Json, trial: bool) -> State:
    if gap := first_gap(game):
        return State(game, gap)
    start = start_of(game)
    unsettled = [] if trial else _open_choices(start)
    deal = start if unsettled else deal_of(game, trial=trial)
    fits = refereed(deal)
    seats = fits.whereabouts(lambda route: route.dealt.seat) if fits else {}
    return State(
        game,
        warning=_warning(deal),
        room=[Room(*map(cards_in, seats[seat])) for seat in range(deal.seats) if seats],
        set_up=None if trial else set_up.set_up_of(game, start),
        unsettled=together(*unsettled) if unsettled else None,
        turn=None if unsettled else turns.turn_of(fits or knowledge_of(deal), own_seat(game)),
        views=() if unsettled and play_of(game) else views_of(deal),
    )


# These two leave out what the command says about writing a file.
def _open_choices(deal: Deal) -> list[Message]:
    tapped = {say("open-choice.handover"): say("door.gap.handover")}
    return [tapped.get(choice, choice) for choice in deal.open_choices()]


def _warning(deal: Deal) -> Message | None:
    warning = difficulty_warning(deal)
    if warning and warning.key == "caution.difficulty-if-timed":
        return say("door.timed", **dict(warning.arguments))
    return warning
