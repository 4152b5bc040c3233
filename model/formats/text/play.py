"""The `played:` and `communication:` statements."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from crew.model.cards import UNKNOWN, Card
from crew.model.deal import Deal
from crew.model.errors import DealError, IllegalPlay
from crew.model.formats.text.cards import card_width, one_card, read_cards
from crew.model.formats.text.lexer import COMMAS, Words, keys
from crew.model.formats.text.piles import ARROWS, split_winner, without_any_order
from crew.model.formats.text.players import Players
from crew.model.formats.text.unknown import is_unknown
from crew.model.language.message import say
from crew.model.position import Position
from crew.model.rebuilding.tricks import Turn
from crew.model.referee.communication import showable
from crew.model.setup import Communication, Mark

_MARKS: dict[str, Mark] = {"highest": "highest", "lowest": "lowest", "only": "only"}
_LEADS = ("leads", "led")
_JOINTS = (*COMMAS, *":-=|/&()", "->", "and", "plays", "played", *_LEADS, "by")


class Typed(NamedTuple):
    """The cards as typed, each with the seat that is named before or after it."""

    turns: list[Turn]
    leads: Sequence[int] = ()  # the turns that are said to lead


def read_trick(words: Words, players: Players) -> tuple[Typed, int | None, bool]:
    """The cards, the winner if one is stated, and whether they are said to be in any order."""
    unordered = without_any_order(words)
    return *_cards_and_winner(unordered or words, players), bool(unordered)


def _cards_and_winner(words: Words, players: Players) -> tuple[Typed, int | None]:
    _refuse_names_as_cards(words, players)
    try:
        return _cards(words, players), None
    except DealError:
        if any(is_unknown(word.key) and players.exactly([word]) is None for word in words):
            raise DealError(say("played.unknown-card")) from None
        if not (found := split_winner(words, players)):
            raise
        # Then the last arrow is that of a card to its player.
        if sum(key in ARROWS for key in keys(words)) > 1:
            raise
    return _cards(found[0], players), found[1]


def _refuse_names_as_cards(words: Words, players: Players) -> None:
    """Players may be called P1, P2 and so on, and then a named trick reads as twice the cards."""
    shape = "".join("," if w.key in COMMAS else "C" if card_width([w]) else "-" for w in words)
    cards = [word for word in words if word.key not in COMMAS]
    paired = re.fullmatch("CC(,CC)+,?", shape)
    if paired or ("-" not in shape and len(cards) > len(players.names) and not len(cards) % 2):
        for names in (cards[::2], cards[1::2]):
            if all(players.exactly([name]) is not None for name in names):
                players.refuse_as_card(names[:1])


def _cards(words: Words, players: Players) -> Typed:
    try:
        return Typed([(None, card) for card in read_cards(words)])
    except DealError:
        if not any(players.leading(words[at:])[1] for at in range(len(words))):
            raise
    # A name such as Rosa may spell a suit too, so the first word does not tell which comes first.
    name_first = bool(players.leading(words)[1])
    try:
        return _named(words, players, name_first=name_first)
    except DealError:
        with suppress(DealError):
            return _named(words, players, name_first=not name_first)
        raise


def _named(words: Words, players: Players, *, name_first: bool) -> Typed:
    seats: list[int | None] = []
    cards: list[Card] = []
    leads, parted = [], True
    words = [word._replace(key=word.key.removesuffix(".")) for word in words]
    while words:
        wants_name = (len(seats) == len(cards)) == name_first
        seat, width = players.leading(words) if wants_name else (None, card_width(words))
        if seat is not None:
            seats.append(seat)
        elif width:
            cards.append(one_card(words[:width]))
        elif words[0].key not in _JOINTS:
            if card_width(words) or players.leading(words)[1]:
                raise DealError(say("played.some-unnamed"))
            if wants_name:
                players.refuse(words[: 2 if words[0].key == "player" else 1])
            cards.append(one_card(words[:1]))
        elif words[0].key in _LEADS:
            # It belongs to the turn that has begun, or after a comma to the next.
            leads.append(max(len(seats), len(cards)) - (not parted or len(seats) != len(cards)))
        parted = words[0].key in (*COMMAS, "and", "|", "/")
        words = words[width or 1 :]
    if len(seats) != len(cards) or len(cards) in leads:
        raise DealError(say("played.some-unnamed"))
    return Typed(list(zip(seats, cards, strict=True)), leads)


def read_communication(
    words: Words, players: Players, before: Sequence[Card]
) -> tuple[Communication, bool]:
    """The card shown, and whether its mark is left out. `before` is played above this line."""
    seat, width = players.leading(words)
    if seat is None:
        players.refuse(words[:1])
    words = [w for w in words[width:] if w.key not in (*COMMAS, ":", "shows", "as", "(", ")")]
    width = card_width(words)
    match = re.fullmatch(
        r"(highest|lowest|only|unmarked)? ?(?:(?:before |(after) )?trick ([0-9]{1,9}))?",
        " ".join(keys(words[width:])),
    )
    if not width or not match:
        raise DealError(say("played.shown-form"))
    card, (tricks, on_table) = one_card(words[:width]), divmod(len(before), len(players.names))
    if not match[3] and on_table:
        raise DealError(say("played.shown-in-trick"))
    if not match[3] and card in before:
        raise DealError(say("played.shown-after-played", card=card))
    trick = int(match[3]) + bool(match[2]) if match[3] else tricks + 1
    return Communication(seat, card, _MARKS.get(match[1]), trick), not match[1]


def needs_marks(deal: Deal) -> bool:
    """In unfamiliar terrain, a card that is drawn at the table may rule marks out."""
    page = deal.logbook_page
    return not page.dead_zone and page.talk_limit != "unfamiliar-terrain"


def with_marks(deal: Deal, markless: Sequence[int]) -> Deal:
    """Gives these communications their one true mark. A card that has none is the referee's."""
    if not markless or not needs_marks(deal):
        return deal
    shown = list(deal.communications)
    for number in markless:
        if deal.hidden:
            shown[number] = _marked(deal, number)
            continue
        with suppress(IllegalPlay):
            position = Position(deal)
            position.play_all(deal.played[: (shown[number].trick - 1) * deal.seats])
            mark = showable(position.hand(shown[number].seat)).get(shown[number].card)
            shown[number] = replace(shown[number], mark=mark)
    return replace(deal, communications=tuple(shown))


def _marked(deal: Deal, number: int) -> Communication:
    """With unknown cards, the mark follows only if that hand was known at the time."""
    shown, signal = deal.communications[number], deal.signal
    seat, tricks = shown.seat, shown.trick - 1
    passes = [(signal.cards, signal.step)] if signal else []
    hand = set(deal.hands[seat])
    for cards, step in passes + [(deal.draws, 1)] * bool(deal.draws and tricks):
        # Any card may be the unknown one that left.
        kept = set() if cards[seat] == UNKNOWN else hand - {cards[seat]}
        hand = kept | {cards[(seat - step) % deal.seats]}
    hand -= {UNKNOWN, *deal.played[: tricks * deal.seats]}
    if len(hand) < len(deal.hands[seat]) - tricks:
        message = say("played.mark-unknown", player=deal.player(seat), card=shown.card)
        raise DealError(message, ("communications", number))
    return replace(shown, mark=showable(list(hand)).get(shown.card))
