"""Faults in who sits at the table, what they were dealt, and what they play."""

from collections.abc import Sequence

from crew.model import terms
from crew.model.cards import ALL_CARDS, BIT, UNKNOWN, Card, cards_in
from crew.model.errors import DealError, Place, literal, quoted, suggestion
from crew.model.faults.values import check_card, check_dealt, check_seat
from crew.model.language.message import Message, Seat, say
from crew.model.record import Record, unnamed
from crew.model.setup import MOST_NAME, READINGS
from crew.model.tidying import WHOLE_DECKS, ByR4


def check_hands(record: Record) -> None:
    seats, edition = len(record.hands), record.edition
    if not 3 <= seats <= 5:
        two = say("hint.dummy-hand", dummy=edition.dummy_name) if seats == 2 else None
        raise DealError(say("fault.hand-count", count=seats), ("hands",)).noting(two)
    if record.names:
        _check_names(record)
    sizes = list(map(len, record.hands))
    try:
        # A card that is added twice carries over, which loses a bit.
        plain = sum(record.held).bit_count() == sum(sizes)
    except (KeyError, TypeError):
        plain = False
    if not plain:
        _check_each_card(record)
    if not record.tricks or sum(sizes) > seats * record.tricks + 1:
        _refuse_uneven(record, sizes, plain)
    for card in record.unseen:
        check_card(card, ("unseen",))
    if record.deck and record.id is not None and type(record.id) not in (str, int):
        raise DealError(say("fault.id"), ("id",))


def _player(record: Record, seat: int) -> Seat:
    """A name that does not rely on the columns, which are checked later."""
    return Seat(seat, record.names[seat] if record.names else unnamed(seat))


def check_name(name: str, place: Place = ()) -> None:
    if len(name) > MOST_NAME:
        raise DealError(
            say("fault.name-too-long", most=MOST_NAME, name=quoted(name), count=len(name)), place
        )


def _check_names(record: Record) -> None:
    names = record.names
    if len(names) != record.seats:
        raise DealError(say("fault.name-count", names=len(names), hands=record.seats), ("names",))
    for seat, name in enumerate(names):
        place = ("names", seat)
        if not isinstance(name, str) or not name.strip():
            raise DealError(say("fault.name-blank", seat=seat), place)
        check_name(name, place)
        if name in names[:seat]:
            raise DealError(say("fault.name-twice", name=Seat(seat, name)), place)


def _check_each_card(record: Record) -> None:
    dealt = [(s, card) for s, hand in enumerate(record.hands) for card in hand if card != UNKNOWN]
    for seat, card in dealt:
        check_card(card, ("hands", seat))
    holders: dict[Card, int] = {}
    for seat, card in dealt:
        if card in holders:
            first, second = _player(record, holders[card]), _player(record, seat)
            raise DealError(dealt_twice(card, first, second), ("hands", seat))
        holders[card] = seat


def dealt_twice(card: Card, first: Seat, second: Seat) -> Message:
    if first == second:
        return say("fault.twice-in-hand", card=card, player=first)
    return say("fault.dealt-twice", card=card, first=first, second=second)


def _refuse_uneven(record: Record, sizes: Sequence[int], all_known: bool) -> None:
    if not min(sizes):
        seat = sizes.index(0)
        raise DealError(say("fault.hand-empty", player=_player(record, seat)), ("hands", seat))
    usual = sorted(sizes)[len(sizes) // 2]
    odd = max(range(len(sizes)), key=lambda seat: abs(sizes[seat] - usual))
    counts = [
        say("fault.hand-size", player=_player(record, seat), cards=terms.cards(size))
        for seat, size in enumerate(sizes)
    ]
    absent = cards_in(ALL_CARDS & ~record.deck) if all_known else []
    hint = say("fault.not-dealt", cards=absent) if 0 < len(absent) <= 5 else None
    raise DealError(say("fault.hands-uneven", sizes=counts), ("hands", odd)).noting(hint)


def check_commander(record: Record) -> None:
    """The columns too, since JARVIS is never the commander."""
    place, leader, edition = ("leader",), record.leader, record.edition
    if type(leader) is ByR4 and not record.covers:
        return
    unlisted = BIT["R4"] & record.deck & ~sum(record.held)
    if leader is None:
        if unlisted:
            raise DealError(say("fault.leader-unknown"), place)
        size = record.deck.bit_count()
        hint = say("hint.short-deck", count=size) if size >= 24 else None
        raise DealError(say("fault.leader-missing"), place).noting(hint)
    if type(leader) is not ByR4:
        check_seat(record.seats, leader, "leader", place)
    dummy = any(top in record.hands[leader] for top in record.covers if top != UNKNOWN)
    title = edition.commander_term
    if unlisted and not record.any_leader and not dummy:
        raise DealError(
            say("fault.leader-lacks-r4", commander=title, player=_player(record, leader)), place
        )
    if record.covers:
        _check_columns(record)
    if dummy and (record.deck in WHOLE_DECKS or (unlisted and not record.any_leader)):
        raise DealError(say("fault.leader-dummy", dummy=edition.dummy_name, commander=title), place)


def dealt_face_down(record: Record) -> list[Card]:
    """Those of JARVIS's face-down cards that are known."""
    top = next(iter(record.covers), None)
    refilled = record.refilled if any(top in hand for hand in record.hands) else None
    return [under for top, under in record.covers.items() if under != UNKNOWN and top != refilled]


def _check_columns(record: Record) -> None:
    def fault(message: Message) -> DealError:
        return DealError(message, ("covers",))

    covers, dummy = record.covers, record.edition.dummy_name
    if UNKNOWN in covers:
        raise fault(say("fault.column-top-unknown"))
    cards = [*covers, *dealt_face_down(record)]
    # As in a hand, a card that is added twice loses a bit.
    bits = sum([BIT.get(card, 0) for card in cards if isinstance(card, str)])
    for card in () if (bits & record.deck).bit_count() == len(cards) else cards:
        check_dealt(record, card, ("covers",))
        if cards.count(card) > 1:
            raise fault(say("fault.column-card-twice", card=card, dummy=dummy))
    if record.seats != 3:
        raise fault(say("fault.columns-hand-count", dummy=dummy))
    hand = next((hand for hand in record.hands if cards[0] in hand), ())
    if strays := [card for card in cards if card not in hand]:
        raise fault(say("fault.columns-in-two-hands", dummy=dummy, cards=strays))
    if (unknown := 2 * len(covers) - len(cards)) != hand.count(UNKNOWN):
        counts = [say("fault.unknown-cards", count=n) for n in (unknown, hand.count(UNKNOWN))]
        raise fault(say("fault.columns-unknown", dummy=dummy, columns=counts[0], hand=counts[1]))
    if "R4" in hand:
        raise fault(say("fault.columns-r4", dummy=dummy))
    columns = 7 if record.deck == ALL_CARDS else 5
    if record.deck in WHOLE_DECKS and not 2 * len(covers) == len(hand) == 2 * columns:
        raise fault(
            say(
                "fault.column-count",
                dummy=dummy,
                wanted=columns,
                columns=len(covers),
                cards=len(hand),
            )
        )


def check_mission(record: Record) -> None:
    special, mission, place = record.special, record.mission or 0, ("mission",)
    if (card := special.collector) and not record.deck & BIT[card]:
        raise DealError(say("fault.collector-absent", mission=mission, card=card), place)
    if card and len(record.holders(card)) != 1:
        hint = say("hint.collector-face-down", card=card) if record.covers else None
        raise DealError(say("fault.collector-unknown", mission=mission, card=card), place).noting(
            hint
        )
    if special.draw and record.tricks < 2:
        raise DealError(say("fault.too-few-tricks", mission=mission), place)


def check_rules(record: Record) -> None:
    for number, rule in enumerate(record.rules):
        if not isinstance(rule, str) or rule not in READINGS:
            hint = suggestion(str(rule), READINGS) or say(
                "hint.readings", names=map(literal, READINGS)
            )
            raise DealError(
                say("fault.no-such-rule", given=quoted(rule)), ("rules", number)
            ).noting(hint)
