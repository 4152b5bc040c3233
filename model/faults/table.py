"""Faults in who sits at the table, what they were dealt, and what they play."""

from collections.abc import Sequence

from crew.model.cards import ALL_CARDS, BIT, UNKNOWN, Card, cards_in
from crew.model.english import count_of, listing, suggestion
from crew.model.errors import DealError, Place
from crew.model.faults.values import check_card, check_dealt, check_seat
from crew.model.record import Record
from crew.model.setup import MOST_NAME, READINGS
from crew.model.tidying import WHOLE_DECKS, ByR4


def check_hands(record: Record) -> None:
    seats, dummy = len(record.hands), record.edition.dummy
    if not 3 <= seats <= 5:
        two = f"; two players add a third hand for {dummy}" if seats == 2 else ""
        raise DealError(f"a deal has 3 to 5 hands, not {seats}{two}", ("hands",), "hand-count")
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
        raise DealError("an id is text or a whole number", ("id",), "id")


def _plain_name(record: Record, seat: int) -> str:
    """A name that does not rely on the columns, which are checked later."""
    return record.names[seat] if record.names else f"Player {seat + 1}"


def check_name(name: str, place: Place = ()) -> None:
    if len(name) > MOST_NAME:
        found = f"{name[:40] + '...'!r} has {len(name)}"
        message = f"a name has at most {MOST_NAME} characters, but {found}"
        raise DealError(message, place, "name-too-long")


def _check_names(record: Record) -> None:
    names = record.names
    if len(names) != record.seats:
        message = f"{count_of(len(names), 'name')} for {record.seats} hands"
        raise DealError(message, ("names",), "name-count")
    for seat, name in enumerate(names):
        place = ("names", seat)
        if not isinstance(name, str) or not name.strip():
            raise DealError(f"seat {seat} needs a name that is not blank", place, "name-blank")
        check_name(name, place)
        if name in names[:seat]:
            raise DealError(f"two players are called {name}", place, "name-twice")


def _check_each_card(record: Record) -> None:
    dealt = [(s, card) for s, hand in enumerate(record.hands) for card in hand if card != UNKNOWN]
    for seat, card in dealt:
        check_card(card, ("hands", seat))
    holders: dict[Card, int] = {}
    for seat, card in dealt:
        if card in holders:
            first, second = _plain_name(record, holders[card]), _plain_name(record, seat)
            to = first if holders[card] == seat else f"{first} and to {second}"
            raise DealError(f"{card} is dealt twice, to {to}", ("hands", seat), "dealt-twice")
        holders[card] = seat


def _refuse_uneven(record: Record, sizes: Sequence[int], all_known: bool) -> None:
    if not min(sizes):
        seat = sizes.index(0)
        raise DealError(f"{_plain_name(record, seat)} has no cards", ("hands", seat), "hand-empty")
    usual = sorted(sizes)[len(sizes) // 2]
    odd = max(range(len(sizes)), key=lambda seat: abs(sizes[seat] - usual))
    counts = listing(f"{_plain_name(record, seat)} has {size}" for seat, size in enumerate(sizes))
    message = f"the hands are uneven: {counts}; only one hand may have one card more"
    absent = cards_in(ALL_CARDS & ~record.deck) if all_known else []
    if 0 < len(absent) <= 5:
        message += f" (not dealt: {' '.join(absent)})"
    raise DealError(message, ("hands", odd), "hands-uneven")


def check_commander(record: Record) -> None:
    """The columns too, since JARVIS is never the commander."""
    place, leader, edition = ("leader",), record.leader, record.edition
    if type(leader) is ByR4 and not record.covers:
        return
    unlisted = BIT["R4"] & record.deck & ~sum(record.held)
    if leader is None:
        lack = "no hand lists R4" if unlisted else "nobody holds R4"
        if not unlisted and (size := record.deck.bit_count()) >= 24:
            lack = f"the hands have {size} of the 40 cards, and {lack}"
        code = "leader-unknown" if unlisted else "leader-missing"
        raise DealError(f"{lack}, so the deal must name its leader", place, code)
    if type(leader) is not ByR4:
        check_seat(record, leader, "the leader", place)
    dummy = any(top in record.hands[leader] for top in record.covers if top != UNKNOWN)
    if unlisted and not record.any_leader and not dummy:
        raise DealError(
            f"no hand lists R4, so it is the {edition.commander}'s, "
            f"but {_plain_name(record, leader)} has no unknown card",
            place,
            "leader-lacks-r4",
        )
    if record.covers:
        _check_columns(record)
    if dummy and (record.deck in WHOLE_DECKS or (unlisted and not record.any_leader)):
        raise DealError(f"{edition.dummy} cannot be the {edition.commander}", place, "leader-dummy")


def dealt_face_down(record: Record) -> list[Card]:
    """Those of JARVIS's face-down cards that are known."""
    top = next(iter(record.covers), None)
    refilled = record.refilled if any(top in hand for hand in record.hands) else None
    return [under for top, under in record.covers.items() if under != UNKNOWN and top != refilled]


def _check_columns(record: Record) -> None:
    def fault(message: str) -> DealError:
        return DealError(message, ("covers",), "columns")

    covers, dummy = record.covers, record.edition.dummy
    if UNKNOWN in covers:
        raise fault("the top of a column lies face up, so it cannot be unknown")
    cards = [*covers, *dealt_face_down(record)]
    for card in cards:
        check_dealt(record, card, ("covers",))
        if cards.count(card) > 1:
            raise fault(f"{card} is in {dummy}'s columns twice")
    if record.seats != 3:
        raise fault(f"{dummy} joins two players, so a deal with columns has three hands")
    hand = next((hand for hand in record.hands if cards[0] in hand), ())
    if strays := [card for card in cards if card not in hand]:
        raise fault(f"{dummy}'s columns must lie in one hand, but not {listing(strays)}")
    if (unknown := 2 * len(covers) - len(cards)) != hand.count(UNKNOWN):
        columns_have = f"{dummy}'s columns have {count_of(unknown, 'unknown card')}"
        raise fault(f"{columns_have}, but its hand has {hand.count(UNKNOWN)}")
    if "R4" in hand:
        raise fault(f"R4 is among {dummy}'s cards, but it is always dealt to a human")
    columns = 7 if record.deck == ALL_CARDS else 5
    if record.deck in WHOLE_DECKS and not 2 * len(covers) == len(hand) == 2 * columns:
        found = f"{count_of(len(covers), 'column')} and {len(hand)} cards"
        raise fault(f"{dummy} has {columns} columns of two cards, not {found}")


def check_mission(record: Record) -> None:
    special, mission, place = record.special, f"mission {record.mission}", ("mission",)
    if (card := special.collector) and not record.deck & BIT[card]:
        raise DealError(f"{mission} needs {card} to find its collector", place, "collector")
    if card and len(record.holders(card)) != 1:
        message = f"in {mission} the holder of {card} says so; list {card} in that hand"
        if record.covers:
            message += f", or if it lies face down, state that each player lacks {card}"
        raise DealError(message, place, "collector")
    if special.draw and record.tricks < 2:
        raise DealError(f"{mission} needs two tricks or more", place, "too-few-tricks")


def check_rules(record: Record) -> None:
    for number, rule in enumerate(record.rules):
        if not isinstance(rule, str) or rule not in READINGS:
            hint = suggestion(str(rule), READINGS) or f"; the readings are {listing(READINGS)}"
            raise DealError(
                f"there is no rule {rule!r:.40}{hint}", ("rules", number), "no-such-rule"
            )
