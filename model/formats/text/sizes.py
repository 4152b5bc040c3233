"""How many cards each typed hand has, and of which deck, where some are unknown."""

from collections.abc import Sequence

from crew.model.cards import ALL_CARDS, UNKNOWN, Card, CardSet
from crew.model.english import count_of, listing
from crew.model.errors import DealError
from crew.model.formats.checks import CHALLENGE
from crew.model.formats.text.layout import Hand

LIST_THE_DECK = "list its cards, as in `deck: P1 P2 B3 B4 G5 R4`"


def usual_deck(hands: Sequence[Hand], seen: CardSet, played: int) -> CardSet:
    """The deck that goes without saying. The hands lack `played` cards between them."""
    tricks, on_table = divmod(played, 3)
    sizes = {len(hand.listed) + tricks * (not hand.covers) for hand in hands if not hand.fills}
    tens = bool(sizes) and sizes <= {10, 10 - bool(on_table)}
    return CHALLENGE if len(hands) == 3 and tens and not seen & ~CHALLENGE else ALL_CARDS


def fill_up(hands: Sequence[Hand], places: int, dealt: list[list[Card]], *, now: bool) -> None:
    """Adds unknown cards to the hands of `dealt` that state no size, up to `places` in all."""
    size, extra = divmod(places, len(hands))
    if extra > 1 or not size:
        raise DealError(f"{places} cards cannot be dealt to {len(hands)} hands", ("unseen",))
    # A `?` is at least one card, unless all may have been played.
    least = [len(cards) + (h.fills and not now) for h, cards in zip(hands, dealt, strict=True)]
    for seat, hand in enumerate(hands):
        if least[seat] > size + extra or (least[seat] < size and not hand.fills):
            raise DealError(_misfit(hand, len(dealt[seat]), size, extra), ("hands", seat))
    filling = [seat for seat, hand in enumerate(hands) if hand.fills]
    longer = [seat for seat in range(len(hands)) if least[seat] > size]
    if extra and not longer:
        if not filling:
            found = f"the hands have {places - 1} cards, but the deck has {places}"
            raise DealError(f"{found}; for a smaller deck, {LIST_THE_DECK}", ("hands",))
        if len(filling) > 1:
            first = hands[filling[0]]
            stated = size + 1 - (len(dealt[filling[0]]) - len(first.listed))
            raise DealError(
                f"{listing((hands[seat].name for seat in filling), 'or')} was dealt {size + 1} "
                f"cards, one more than the others; say who, as in "
                f"`{first.name}: ? ({count_of(stated, 'card')})`",
                ("hands", filling[0]),
            )
        longer = filling
    for seat in filling:
        dealt[seat] += [UNKNOWN] * (size + (seat in longer) - len(dealt[seat]))


def _misfit(hand: Hand, count: int, size: int, extra: int) -> str:
    wanted = f"{size} or {size + 1}" if extra else str(size)
    has = f"{hand.name} has {count_of(count, 'card')}" + " and a `?`" * hand.fills
    message = f"{has}, but a hand of this deal has {wanted}"
    if count > size or hand.fills or hand.covers:
        return message
    if hand.unknown > 1:
        return f"{message}; several `?` are one card each, and a single one fills the hand up"
    return f"{message}; add a `?` for those that are unknown, or for a smaller deck {LIST_THE_DECK}"
