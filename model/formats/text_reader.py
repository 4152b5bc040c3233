"""Deals as people type them. docs/format.md has the grammar."""

import re
from collections import Counter
from typing import Any

from crew.model.cards import ALL_CARDS, Card, CardSet, card_set, cards_in
from crew.model.deal import Deal
from crew.model.english import count_of, listing
from crew.model.errors import DealError, Place
from crew.model.formats.checks import CHALLENGE, SEVERAL_DEALS, absent_cards, excerpt
from crew.model.formats.rebuild import (
    COLUMNS_AS_DEALT,
    looks_held,
    rebuild,
    refuse_held,
    still_held,
)
from crew.model.formats.text.cards import read_cards
from crew.model.formats.text.layout import LISTS, Hand, Layout, Statement, on_line
from crew.model.formats.text.lexer import fold, keys, near_keyword, typed
from crew.model.formats.text.objectives import read_objective
from crew.model.formats.text.players import Players, default_names
from crew.model.formats.text.statements import SINGLES, read_communication, read_rules
from crew.model.formats.text.tasks import read_tasks
from crew.model.missions.editions import DEFAULT, EDITIONS

_NOW_HINT = "if these are the cards still held, add the line `hands: now`"


def parse_text(text: str) -> Deal:
    """The deal in `text`, whose lines end in LF. Every error starts with a line number."""
    return _Reader(Layout(text)).deal()


class _Reader:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.hands = layout, layout.hands
        if not self.hands:
            with on_line(layout.last_line):
                raise DealError("there are no hands; list them clockwise, as in `Ada: P2 B7 R4`")
        self.players = Players([hand.label for hand in self.hands])
        self.fields: dict[str, Any] = {field: [] for field in LISTS}
        self.lines: dict[Place, int] = {}

    def deal(self) -> Deal:
        self._refuse_slips()
        lists = [statement for statement in self.layout.statements if statement.field in LISTS]
        for statement in self.layout.statements:
            if statement.field not in LISTS:
                self._read_single(statement)
        now = self.fields.pop("hands", False)
        for statement in lists:
            if statement.field == "played":
                self._read_list(statement, ALL_CARDS)
        others = [statement for statement in lists if statement.field != "played"]
        listed = [hand.cards for hand in self.hands]
        suspect = not now and looks_held(listed, self.fields["played"])
        try:
            return self._assemble(others, now=now)
        except DealError as error:
            if suspect and error.place[:1] == ("hands",):
                raise DealError(f"{error}; {_NOW_HINT}", error.place) from None
            raise

    def _assemble(self, lists: list[Statement], *, now: bool) -> Deal:
        dealt = self._bring_columns_up_to_date() if now else {}
        gone = card_set(self.fields["played"]) if now else 0
        deck = self._complete_deck(self.fields.pop("deck", None), gone)
        self._read_seats()
        self._check_title()
        for statement in lists:
            self._read_list(statement, deck)
        try:
            hands = self.fields.pop("hands")
            deal = rebuild(hands, self.fields) if now else Deal(hands, **self.fields)
            refuse_held(deal, _NOW_HINT)
            if any(set(deal.hands[seat]) != cards for seat, cards in dealt.items()):
                raise DealError(f"the tricks do not fit this hand; {COLUMNS_AS_DEALT}", ("covers",))
        except DealError as error:
            places = (error.place, error.place[:1])
            line = next((self.lines[p] for p in places if p in self.lines), self.hands[-1].line)
            with on_line(line):
                raise
        return deal

    def _bring_columns_up_to_date(self) -> dict[int, set[Card]]:
        """JARVIS's line is as dealt even with `hands: now`. Returns those cards, by seat."""
        dealt = {}
        for seat, hand in enumerate(self.hands):
            if hand.covers:
                dealt[seat] = set(hand.cards)
                hand.cards = still_held(hand.cards, seat, len(self.hands), self.fields)
                hand.lines = dict.fromkeys(hand.cards, hand.line) | hand.lines
            elif keys(hand.label) == ["jarvis"]:
                with on_line(hand.line):
                    raise DealError(f"{COLUMNS_AS_DEALT}, as in `B3/P7 G4/Y1`")
        return dealt

    def _refuse_slips(self) -> None:
        """`taks: B7` reads as a hand. So does `Tash: ...`, but a real hand is as long as others."""
        counts = Counter(card for hand in self.hands for card in hand.cards)
        usual = sorted(len(hand.cards) for hand in self.hands)[len(self.hands) // 2]
        may_be_empty = any(statement.field == "hands" for statement in self.layout.statements)
        for hand in self.hands:
            if may_be_empty and not hand.cards:
                continue
            repeats = all(counts[card] > 1 for card in hand.cards)
            odd = not hand.rest and (repeats or 2 * len(hand.cards) < usual)
            if odd and len(hand.label) == 1 and (near := near_keyword(hand.label[0].key)):
                with on_line(hand.line):
                    raise DealError(
                        f"{excerpt(typed(hand.label))} is not a keyword, and this line does not "
                        f"fit as a hand; did you mean `{near}:`?"
                    )
        if len(self.hands) > 5:
            with on_line(self.hands[5].line):
                raise DealError(f"a deal has 3 to 5 hands, not {len(self.hands)}")

    def _read_single(self, statement: Statement) -> None:
        line, field, words = statement
        with on_line(line):
            if field in self.fields:
                several = f"; {SEVERAL_DEALS}" if field == "id" else ""
                raise DealError(
                    f"`{field}:` is already given on line {self.lines[field,]}{several}"
                )
            if not words:
                raise DealError(f"`{field}:` has nothing after it")
            self.fields[field] = SINGLES[field](words, self.players)
        self.lines[field,] = line

    def _read_list(self, statement: Statement, deck: CardSet) -> None:
        line, field, words = statement
        played, seats = self.fields["played"], len(self.hands)
        if field == "played" and len(played) % seats:
            with on_line(self.lines["played", len(played) - 1]):
                found = count_of(len(played) % seats, "card")
                raise DealError(f"this trick has {found}, not {seats}, yet another follows it")
        items: list[Any]
        with on_line(line):
            if field == "tasks":
                game = EDITIONS[self.fields.get("game", DEFAULT.name)]
                items = [] if keys(words) == ["none"] else read_tasks(words, self.players, game)
            elif field == "objectives":
                items = [read_objective(words, self.players, deck)]
            elif field == "communications":
                items = [read_communication(words, self.players, in_play=bool(played))]
            else:
                items = read_cards(words) if field == "played" else read_rules(words)
        self.lines.setdefault((field,), line)
        for item in items:
            self.lines[field, len(self.fields[field])] = line
            self.fields[field].append(item)

    def _complete_deck(self, stated: str | None, gone: CardSet) -> CardSet:
        """Fills in `*`, and refuses a deck with a card too many or too few."""
        whole = CHALLENGE if stated == "challenge" else ALL_CARDS
        for index, card in enumerate(self.fields["played"]):
            if card_set([card]) & gone & ~whole:
                with on_line(self.lines["played", index]):
                    raise DealError(f"Challenge for Three is played without {card}")
        deck = gone | card_set(card for hand in self.hands for card in hand.cards)
        takers = [hand for hand in self.hands if hand.rest]
        if len(takers) > 1:
            with on_line(takers[1].line):
                raise DealError("only one hand can be *, the rest of the deck")
        absent = cards_in(whole & ~deck) if stated in ("full", "challenge") else absent_cards(deck)
        self._check_cards(whole, [] if takers or len(absent) > 5 else absent)
        if takers:
            takers[0].cards = cards_in(whole & ~deck)
            return whole
        # With too few hands, the deal itself has the better message.
        if absent and stated != "partial" and len(self.hands) >= 3:
            with on_line(min(self.hands, key=lambda hand: len(hand.cards)).line):
                raise DealError(
                    f"{listing(absent)} {'is' if len(absent) == 1 else 'are'} in nobody's hand; "
                    "for a smaller deck, add the line `deck: partial`",
                    ("hands",),
                )
        return deck

    def _check_cards(self, whole: CardSet, absent: list[str]) -> None:
        holders: dict[str, Hand] = {}
        for hand in self.hands:
            for card in hand.cards:
                if first := holders.get(card):
                    message = f"{card} is dealt twice, to {typed(hand.label)[:40]}"
                    if first is not hand:
                        message += f" and to {typed(first.label)[:40]} on line {first.lines[card]}"
                    message += f" (not dealt: {' '.join(absent)})" if absent else ""
                elif not card_set([card]) & whole:
                    message = f"Challenge for Three is played without {card}"
                else:
                    holders[card] = hand
                    continue
                with on_line(hand.lines[card]):
                    raise DealError(message)

    def _read_seats(self) -> None:
        jarvis, names = None, [fold(name) for name in self.players.names]
        for seat, hand in enumerate(self.hands):
            self.lines["hands", seat] = self.lines["names", seat] = hand.line
            if hand.covers:
                if jarvis is not None:
                    with on_line(hand.line):
                        raise DealError("only one hand, that of JARVIS, lies in columns")
                jarvis, self.lines["covers",], self.fields["covers"] = seat, hand.line, hand.covers
        if jarvis is None and "jarvis" in names and not self.players.quoted[names.index("jarvis")]:
            with on_line(self.hands[names.index("jarvis")].line):
                raise DealError(
                    "JARVIS's cards lie in columns, face-up card first, as in `B3/P7 G4/Y1`;"
                    ' for a person of that name, write "Jarvis" in quotes'
                )
        self.fields["hands"] = [hand.cards for hand in self.hands]
        unnamed = names == [fold(name) for name in default_names(len(names), jarvis)]
        if not unnamed or any(self.players.quoted):
            self.fields["names"] = self.players.names

    def _check_title(self) -> None:
        if not (title := self.layout.title):
            return
        said = " ".join(keys(title.words))
        # The games' missions share their numbers, so the wrong game could pass unnoticed.
        if re.search(r"\bdeep[ -]?sea\b", said) and "game" not in self.fields:
            with on_line(title.line):
                raise DealError(
                    "the title names a game; state it as `game: deep-sea`, "
                    "or make the title a comment with #"
                )
        named = re.search(r"\bmission #?([0-9]{1,9})", said)
        if named and int(named[1]) != self.fields.get("mission"):
            with on_line(title.line):
                raise DealError(
                    f"the title names a mission; state it as `mission: {named[1]}`, "
                    "or make the title a comment with #"
                )
