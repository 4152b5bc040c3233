"""A deal as one player knows it."""

from collections.abc import Container
from dataclasses import replace

from crew.model.cards import BIT, INDEX, UNKNOWN, Card, CardSet, card_set, cards_in, known_set
from crew.model.deal import Deal
from crew.model.hidden.routes import Routes
from crew.model.hidden.statements import Timetable, covered_columns
from crew.model.missions.allocation import FACE_DOWN
from crew.model.setup import Lack, Signal, Task
from crew.model.tidying import WHOLE_DECKS

_SECRET = "predict-secret"


def view_of(deal: Deal, seat: int) -> Deal:
    """`deal` without all that `seat` cannot see after the cards played.

    JARVIS's view is the commander's. The others' played and shown cards are not listed in their
    hands, so two deals that the player cannot tell apart have equal views.
    """
    jarvis = deal.jarvis
    seat = deal.commander if seat == jarvis else seat
    public = deal.special.collector
    if signal := deal.signal:
        seen = {seat, (seat - signal.step) % deal.seats, *range(3 * bool(deal.covers))}
        # Under that reading, P9's holder says so again after the signal.
        if public in signal.cards and "collector-after-signal" in deal.rules:
            seen.add(signal.cards.index(public))
        signal = Signal(signal.direction, _only(signal.cards, seen))
    # Until trick 1 is over, nobody knows what will be drawn.
    draws = (
        _only(deal.draws, (seat, (seat - 1) % deal.seats)) if deal.played[deal.seats - 1 :] else ()
    )

    listed = [0] * deal.seats
    listed[deal.commander] = deal.held[deal.commander] & BIT["R4"]
    listed[seat] = deal.held[seat] | _own_cards_seen(deal, seat)
    covers: dict[Card, Card] = {}
    if jarvis is not None:
        covers, draws, listed[jarvis] = _columns(deal, jarvis, draws)
    lacks = [lack for lack in deal.lacks if lack.seat == seat]
    if public and (holder := deal.holders(public)[0]) != jarvis:
        listed[holder] |= BIT[public]
    elif public and not BIT[public] & sum(listed):
        # Nobody says so, which tells that it lies face down, but not where.
        lacks += [Lack(person, (public,)) for person in range(3) if person != jarvis]
    known = [s for s, hand in enumerate(deal.hands) if listed[s].bit_count() == len(hand)]
    return replace(
        deal,
        hands=tuple(
            [
                (*cards_in(cards), *[UNKNOWN] * (len(hand) - cards.bit_count()))
                for cards, hand in zip(listed, deal.hands, strict=True)
            ]
        ),
        tasks=tasks_seen(deal, seat),
        covers=covers,
        distress=signal or deal.distress,
        lacks=tuple(dict.fromkeys(lack for lack in lacks if lack.seat not in known)),
        draws=draws,
        unseen=() if deal.deck in WHOLE_DECKS else tuple(cards_in(deal.deck & ~sum(listed))),
        any_leader=True,
    )


def _only(cards: tuple[Card, ...], seats: Container[int]) -> tuple[Card, ...]:
    return tuple([card if seat in seats else UNKNOWN for seat, card in enumerate(cards)])


def tasks_seen(deal: Deal, seat: int) -> tuple[Task, ...]:
    """With those that lie face down, and the others' secret predictions, as not known."""
    tasks = [_task_seen(deal, task, seat) for task in deal.tasks]
    allocation, unowned = (
        deal.logbook_page.allocation,
        [n for n, t in enumerate(tasks) if t.owner is None],
    )
    if allocation in FACE_DOWN and not (deal.begun or deal.signal):
        # A distribution shows one task at a time, and a decision all of them once it is made.
        decided = allocation == "decision" and len(unowned) < len(tasks)
        for number in () if decided else unowned[allocation == "distribution" :]:
            tasks[number] = replace(tasks[number], card=UNKNOWN)
    return tuple(tasks)


def _task_seen(deal: Deal, task: Task, seat: int) -> Task:
    if task.id != _SECRET:
        return task
    knower = deal.commander if deal.covers and task.owner == deal.jarvis else task.owner
    return task if knower == seat else replace(task, prediction=None)


def _own_cards_seen(deal: Deal, seat: int) -> CardSet:
    """The unlisted cards that `seat` was dealt, as it has passed, shown or played them."""
    if UNKNOWN not in deal.hands[seat]:
        return 0
    signal, got = deal.signal, [deal.draws[seat - 1]] if deal.draws else []
    cards = [shown.card for shown in deal.communications if shown.seat == seat]
    if signal:
        got.append(signal.cards[(seat - signal.step) % deal.seats])
    times = Timetable(deal, Routes(deal))
    for number, (leader, trick) in enumerate(zip(times.leaders, times.tricks, strict=True), 1):
        if number not in times.piles:
            cards += trick[(seat - leader) % deal.seats :][:1]
    cards += deal.draws[seat : seat + 1] if times.tricks[1:] else ()
    own = 0 if UNKNOWN in got else known_set(cards) & ~card_set(got)
    own |= known_set([signal.cards[seat]]) if signal else 0
    own &= deal.deck & ~sum(deal.held)
    # Too many is a clash, which the completions report.
    return own if own.bit_count() <= deal.hands[seat].count(UNKNOWN) else 0


def _columns(
    deal: Deal, jarvis: int, draws: tuple[Card, ...]
) -> tuple[dict[Card, Card], tuple[Card, ...], CardSet]:
    """For one who saw these `draws`: the columns, the draws, and what JARVIS was dealt.

    Both people see which column the draw changes. One knows the card that left it, the other the
    card that came.
    """
    refilled = deal.refilled
    dealt = {top: UNKNOWN if top == refilled else under for top, under in deal.covers.items()}
    face_up = deal.held[jarvis] & ~known_set(dealt.values())
    finished = len(deal.played) - len(deal.played) % deal.seats
    covered = covered_columns(deal, ~card_set(() if deal.draw_open else deal.played[:finished]))
    tops = sorted(dealt, key=INDEX.__getitem__)
    covers = {top: UNKNOWN if top in covered else dealt[top] for top in tops}
    left = deal.draws[jarvis] if draws else UNKNOWN
    column = refilled or next((top for top in tops if dealt[top] == left != UNKNOWN), None)
    if not draws or not column:
        return covers, draws, face_up | known_set(covers.values())
    if column not in covered:
        draws = tuple([deal.draws[s] if (s + 1) % 3 == jarvis else c for s, c in enumerate(draws)])
    covers[column] = draws[jarvis]
    listed = face_up | known_set(covers.values())
    if covers[column] == UNKNOWN:
        covers[column] = draws[jarvis - 1]
    return covers, draws, listed
