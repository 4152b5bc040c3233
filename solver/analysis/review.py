"""Which card lost the game?"""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from crew.model.answers import Result
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.formats.json_writer import json_form, result_to_json
from crew.model.referee.judge import Ruling
from crew.solver.analysis.moves import outlook, try_cards
from crew.solver.clock import Clock
from crew.solver.replay import standing
from crew.solver.verdict import decide

Outcome: TypeAlias = Literal["blunder", "won", "winnable", "draft", "deal", "draw", "unknown"]

# Whether the signal would have saved a lost deal is an aside, so it gets a bounded effort.
SIGNAL_TURNS = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class Blunder:
    """`played[index]` lost the mission, in trick `trick` (from 1). Any of `instead` wins."""

    index: int
    card: Card
    seat: int
    trick: int
    instead: tuple[Card, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    """What decided a game. `ruling` is the referee's on the cards played. By `outcome`:

    - "blunder": a card lost it, and `result` wins from just before that card.
    - "won", "winnable": nothing is lost, and `result` is the win.
    - "draw": mission 12's draw lost it, and `result` wins with another draw.
    - "draft": the set-up lost it, and `result` wins with another that the mission allows.
    - "deal": no set-up wins, and `result` is the answer with the distress signal allowed.
    - "unknown": the time ran out, and there is no `result`.
    """

    outcome: Outcome
    blunder: Blunder | None
    result: Result | None
    ruling: Ruling


@json_form.register
def _(found: Review) -> dict[str, Any]:
    fields: dict[str, Any] = {"outcome": found.outcome, "blunder": None, "line": None}
    if blunder := found.blunder:
        fields["blunder"] = {
            "index": blunder.index,
            "card": blunder.card,
            "seat": blunder.seat,
            "trick": blunder.trick,
            "instead": list(blunder.instead),
        }
    if found.result:
        result = result_to_json(found.result)
        fields |= {k: result[k] for k in ("line", "setup", "depends_on_draw") if k in result}
        if found.outcome == "deal":
            known = {"winnable": True, "unwinnable": False}
            fields["winnable_with_distress"] = known.get(found.result.verdict)
    return {**fields, "ruling": json_form(found.ruling)}


def review(deal: Deal, *, time_limit: float | None = 30) -> Review:
    """Find the moment at which the game in `deal.played` could no longer be won.

    Raises `DealError` if the set-up is still open or the cards played are illegal.
    """
    clock, ruling = Clock(time_limit), standing(deal)
    outcome, blunder, result = _turning_point(deal, ruling, clock)
    return Review(outcome=outcome, blunder=blunder, result=result, ruling=ruling)


def result_deal(deal: Deal, found: Review) -> Deal:
    """The variation of `deal` that `found.result` answers, and under which its line is legal."""
    if found.blunder:
        return _rewound(deal, found.blunder.index, drawn=found.blunder.trick > 1)
    if found.outcome == "draw":
        first_trick = replace(_rewound(deal, deal.seats, drawn=False), communications=())
        line = found.result.line if found.result else None
        same = line and line[0][: len(first_trick.played)] == first_trick.played
        return first_trick if same else replace(first_trick, played=())
    if found.outcome in ("draft", "deal"):
        return _reopened(deal, signal=found.outcome == "deal" or bool(deal.distress))
    return deal


_Finding: TypeAlias = tuple[Outcome, Blunder | None, Result | None]
_UNKNOWN: _Finding = ("unknown", None, None)


def _turning_point(deal: Deal, ruling: Ruling, clock: Clock) -> _Finding:
    now = outlook(deal, clock)
    if now.verdict == "unknown":
        return _UNKNOWN
    if now.verdict == "winnable":
        return "won" if ruling.status == "won" else "winnable", None, now
    # Each moment fixes one thing more than the last, so the winnable ones all come first.
    moments = _moments(deal, ruling)
    good, bad, win = -1, len(moments) - 1, None
    while bad - good > 1:
        middle = (good + bad) // 2
        result = outlook(moments[middle], clock)
        if result.verdict == "unknown":
            return _UNKNOWN
        if result.verdict == "winnable":
            good, win = middle, result
        else:
            bad = middle
    if win is None:
        return _before_play(deal, clock)
    index = len(moments[good].played)
    if index == len(moments[bad].played):
        return "draw", None, win
    choice = try_cards(moments[good], clock)
    if choice.unknown or choice.seat is None:
        return _UNKNOWN
    blunder = Blunder(
        index=index,
        card=deal.played[index],
        seat=choice.seat,
        trick=index // deal.seats + 1,
        instead=choice.winning,
    )
    return "blunder", blunder, win


def _moments(deal: Deal, ruling: Ruling) -> list[Deal]:
    """The game before its first card and after each one. Mission 12's draw is a moment too."""
    last = len(deal.played)
    if ruling.status == "lost":  # a forbidden lead loses inside its trick
        last = min(last, ruling.trick * deal.seats)
    # Nobody knew the draw during trick 1, so those cards are judged without it.
    draw = min(last, deal.seats) if deal.draws else last
    moments = [_rewound(deal, count, drawn=False) for count in range(draw + 1)]
    if deal.draws:
        moments += [_rewound(deal, count, drawn=True) for count in range(draw, last + 1)]
    if deal.brief.special == "random-pass" and moments[0].communications:
        # A card that is shown cannot be drawn, which may rule out every draw that wins.
        moments.insert(0, replace(moments[0], communications=()))
    return moments


def _rewound(deal: Deal, count: int, *, drawn: bool) -> Deal:
    # With hands open, a shown card matters only in that mission 12 cannot draw it.
    shown = tuple(shown for shown in deal.communications if shown.trick == 1)
    draws = deal.draws if drawn else ()
    return replace(deal, played=deal.played[:count], communications=shown, draws=draws)


def _reopened(deal: Deal, *, signal: bool) -> Deal:
    """The deal before any choice was made."""
    tasks = tuple(replace(task, prediction=None) for task in deal.tasks)
    deal = replace(
        deal, tasks=tasks, roles=(), distress=signal, draws=(), played=(), communications=()
    )
    # Tasks that the captain may not take can leave no legal draft, so the owners must stay.
    with suppress(DealError):
        return replace(deal, tasks=tuple(replace(task, owner=None) for task in tasks))
    return deal


def _before_play(deal: Deal, clock: Clock) -> _Finding:
    reopened = _reopened(deal, signal=bool(deal.distress))
    result = decide(reopened, clock).result(reopened, clock)
    if result.verdict == "unknown":
        return _UNKNOWN
    if result.verdict == "winnable":
        return "draft", None, result
    if not deal.distress:
        reopened = _reopened(deal, signal=True)
        result = decide(reopened, clock, turns=SIGNAL_TURNS).result(reopened, clock)
    return "deal", None, result
