"""The deck in play, where the hands do not list all of it."""

from crew.model.cards import ALL_CARDS, CHALLENGE_DECK, CardSet, card_set, cards_in
from crew.model.english import count_of, listing
from crew.model.errors import DealError

WHOLE_DECKS = (ALL_CARDS, card_set(CHALLENGE_DECK))


def deck_in_play(places: int, listed: CardSet, unseen: CardSet, named: CardSet) -> CardSet:
    """The cards that fill the hands' `places`. The rest of the deal mentions those `named`."""
    if unseen and (listed | unseen).bit_count() == places:
        return listed | unseen
    known = listed | unseen | named
    if known.bit_count() == places:
        return known
    hands = f"the hands have {count_of(places, 'card')}"
    if unseen:
        raise DealError(f"{hands}, but the deck has {known.bit_count()}", ("unseen",))
    for deck in WHOLE_DECKS:
        if deck.bit_count() == places:
            if strays := cards_in(known & ~deck):
                without = f"Challenge for Three is played without {listing(strays)}"
                raise DealError(f"{hands}, but {without}; list the deck in play", ("unseen",))
            return deck
    if places > ALL_CARDS.bit_count():
        raise DealError(f"{hands}, but the game has only 40", ("hands",))
    raise DealError(
        f"{hands}, which is not a whole deck, and some are unknown; list the deck in play",
        ("unseen",),
    )
