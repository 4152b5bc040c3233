"""How many cards each typed hand has, and of which deck, where some are unknown."""

from collections.abc import Sequence

from crew.model import terms
from crew.model.cards import ALL_CARDS, UNKNOWN, Card, CardSet
from crew.model.errors import DealError
from crew.model.formats.checks import CHALLENGE
from crew.model.formats.text.layout import Hand
from crew.model.language.message import say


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
        raise DealError(
            say("hand.undealable", cards=terms.cards(places), hands=len(hands)), ("unseen",)
        )
    # A `?` is at least one card, unless all may have been played.
    least = [len(cards) + (h.fills and not now) for h, cards in zip(hands, dealt, strict=True)]
    for seat, hand in enumerate(hands):
        if least[seat] > size + extra or (least[seat] < size and not hand.fills):
            raise _misfit(hand, len(dealt[seat]), size, extra).at(("hands", seat))
    filling = [seat for seat, hand in enumerate(hands) if hand.fills]
    longer = [seat for seat in range(len(hands)) if least[seat] > size]
    if extra and not longer:
        if not filling:
            message = say("fault.deck-size", count=places - 1, deck=places)
            raise DealError(message, ("hands",)).noting(say("hint.list-deck"))
        if len(filling) > 1:
            first, players = hands[filling[0]], [hands[seat].player for seat in filling]
            stated = size + 1 - (len(dealt[filling[0]]) - len(first.listed))
            example = say("hand.example", player=first.player, size=say("write.size", count=stated))
            message = say("hand.who-has-more", players=players, count=size + 1, example=example)
            raise DealError(message, ("hands", filling[0]))
        longer = filling
    for seat in filling:
        dealt[seat] += [UNKNOWN] * (size + (seat in longer) - len(dealt[seat]))


def _misfit(hand: Hand, count: int, size: int, extra: int) -> DealError:
    cards, sizes = terms.cards(count), range(size, size + extra + 1)
    error = DealError(
        say("hand.wrong-size", player=hand.player, cards=cards, fills=hand.fills, sizes=sizes)
    ).noting(say("hint.put-back") if count != len(hand.listed) else None)
    if count > size or hand.fills or hand.covers:
        return error
    if hand.unknown > 1:
        return error.noting(say("hint.several-unknown"))
    return error.noting(say("hint.add-unknown"), say("hint.list-deck"))
