"""Who may still communicate, and how. The adviser keeps to the narrowest reading of a limit."""

from collections.abc import Sequence

from crew.model.deal import Deal
from crew.model.missions.objectives import ANY_TRICK, NO_LIMIT
from crew.solver.advice.playouts import Talk

TERRAINS = range(1, 10)  # the rank of the card that decides the terrain


def talk_of(deal: Deal, seat: int, terrain: int | None = None) -> Talk:
    """The limits from the first trick on, as `seat` may take them."""
    page, limit, few = deal.logbook_page, deal.logbook_page.talk_limit, deal.seats - 2
    talkers = sum(1 << s for s in range(deal.seats) if s not in (deal.jarvis, _silent(deal, seat)))
    talk = Talk(talkers, ANY_TRICK & -1 << page.talk_from - 1, NO_LIMIT, True, not page.dead_zone)
    if limit == "silence":
        return talk._replace(seats=0)
    if limit == "early-if-passed" and any(task.owner != deal.commander for task in deal.tasks):
        return talk._replace(tricks=1)
    if limit == "unfamiliar-terrain":
        terrain = terrain or _terrain_shown(deal)
        if terrain is None:  # a marked card is then safe under two terrains of the three
            return talk._replace(tokens=few)
        if terrain <= 6:
            return talk._replace(marked=terrain <= 3)
    elif limit != "shared-tokens":
        return talk
    return talk._replace(tokens=few, once=False)


def may_show(
    talk: Talk, seat: int, played: int, seats: int, shown: Sequence[tuple[int, int, int]]
) -> bool:
    """After so many cards are `played`. `shown` is as in a `Moment`."""
    trick, under_way = divmod(played, seats)
    spent = len(shown) >= talk.tokens or (talk.once and any(seat == each[1] for each in shown))
    return not (under_way or spent) and bool(talk.seats >> seat & talk.tricks >> trick & 1)


def terrain_in_doubt(deal: Deal, terrain: int | None) -> bool:
    unfamiliar = deal.logbook_page.talk_limit == "unfamiliar-terrain"
    return unfamiliar and not (terrain or _terrain_shown(deal))


def fits_terrain(deal: Deal, terrain: int) -> bool:
    """Whether the cards shown so far keep to it."""
    talk, shown = talk_of(deal, deal.commander, terrain), deal.communications
    repeated = len({each.seat for each in shown}) < len(shown)
    marked = all(bool(each.mark) == talk.marked for each in shown)
    return marked and len(shown) <= talk.tokens and not (talk.once and repeated)


def may_be_silent(deal: Deal, seat: int) -> bool:
    return deal.special.silent and not deal.roles and seat != deal.commander


def _terrain_shown(deal: Deal) -> int | None:
    """One that the cards shown so far give away."""
    shown = deal.communications
    if any(each.mark is None for each in shown):
        return 4
    if len({each.seat for each in shown}) < len(shown):
        return 7
    return 1 if len(shown) > deal.seats - 2 else None


def _silent(deal: Deal, seat: int) -> int | None:
    """Mission 11's player. If the deal names none, it is `seat` only if nobody else can be."""
    if not deal.special.silent:
        return None
    others = {deal.commander, deal.jarvis, *(each.seat for each in deal.communications)}
    quiet = deal.roles or [s for s in range(deal.seats) if s not in others]
    return min(quiet, key=seat.__eq__, default=None)
