"""Which cards keep the mission winnable now?"""

from dataclasses import dataclass, replace
from typing import Any

from crew.model.answers import Result, Verdict
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.formats.json_writer import json_form
from crew.model.position import Position
from crew.solver.clock import Clock
from crew.solver.replay import finished_result
from crew.solver.verdict import decide


@dataclass(frozen=True, slots=True, kw_only=True)
class Moves:
    """Every card that `seat` may play now. A finished game has no seat and no cards.

    With `depends_on_draw`, a card is winning if some draw of mission 12 allows a win after it.
    """

    verdict: Verdict  # of the position itself
    seat: int | None
    winning: tuple[Card, ...] = ()
    losing: tuple[Card, ...] = ()
    unknown: tuple[Card, ...] = ()
    depends_on_draw: bool = False


@json_form.register
def _(found: Moves) -> dict[str, Any]:
    return {
        "verdict": found.verdict,
        "seat": found.seat,
        "winning": list(found.winning),
        "losing": list(found.losing),
        "unknown": list(found.unknown),
        **({"depends_on_draw": True} if found.depends_on_draw else {}),
    }


def moves(deal: Deal, *, time_limit: float | None = 30) -> Moves:
    """Try every legal card after `deal.played`. `time_limit` is for all of them together.

    Raises `DealError` if the set-up is still open or the cards played are illegal.
    """
    return try_cards(deal, Clock(time_limit))


def try_cards(deal: Deal, clock: Clock) -> Moves:
    if finished := finished_result(deal, clock):
        return Moves(verdict=finished.verdict, seat=None)
    position = position_of(deal)
    draw_open = deal.brief.special == "random-pass" and not deal.draws
    if draw_open and position.tricks:
        raise DealError("trick 1 is over, so the deal must state the cards drawn", ("draws",))
    found: dict[Verdict, list[Card]] = {"winnable": [], "unwinnable": [], "unknown": []}
    verdicts: dict[Card, Verdict] = dict.fromkeys(position.legal_moves(), "unknown")
    # A short turn for every card first, so that one hard card cannot use up the others' time.
    for turns in (0, None):
        for card in [card for card in verdicts if verdicts[card] == "unknown"]:
            after = replace(deal, played=(*deal.played, card))
            verdicts[card] = outlook(after, clock, turns).verdict
    for card, verdict in verdicts.items():
        found[verdict].append(card)
    return Moves(
        verdict="winnable"
        if found["winnable"]
        else "unknown"
        if found["unknown"]
        else "unwinnable",
        seat=position.seat,
        winning=tuple(found["winnable"]),
        losing=tuple(found["unwinnable"]),
        unknown=tuple(found["unknown"]),
        depends_on_draw=draw_open,
    )


def position_of(deal: Deal) -> Position:
    """The table after `deal.played`, which must be legal."""
    position = Position(deal)
    for card in deal.played:
        position.play(card)
    return position


def outlook(deal: Deal, clock: Clock, turns: int | None = None) -> Result:
    """Like `solve` for a deal whose set-up is stated, without sampling mission 12's draws."""
    return finished_result(deal, clock) or decide(deal, clock, turns=turns).result(deal, clock)
