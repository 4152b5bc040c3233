"""Deals as people type them. docs/format.md has the grammar."""

from collections import Counter
from contextlib import suppress
from typing import Any

from crew.model.cards import ALL_CARDS, DECK, Card, CardSet, card_set, cards_in
from crew.model.deal import Deal
from crew.model.english import count_of, listing
from crew.model.errors import DealError, Place
from crew.model.formats.checks import CHALLENGE, SEVERAL_DEALS, absent_cards, excerpt, on_line
from crew.model.formats.rebuild import (
    columns_as_dealt,
    edition_in,
    looks_held,
    rebuild,
    refuse_held,
    still_held,
)
from crew.model.formats.text.layout import LISTS, Hand, Layout, Statement
from crew.model.formats.text.lexer import fold, keys, near_keyword, typed
from crew.model.formats.text.objectives import read_objective
from crew.model.formats.text.play import read_communication, read_trick, with_marks
from crew.model.formats.text.players import DUMMIES, Players, default_names
from crew.model.formats.text.statements import SINGLES, read_rules
from crew.model.formats.text.tasks import read_tasks
from crew.model.formats.text.title import check_title
from crew.model.formats.tricks import in_playing_order, turns
from crew.model.missions.editions import DEFAULT
from crew.model.setup import Signal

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
        dummy = [seat for seat, hand in enumerate(self.hands) if hand.covers]
        aliases = dict.fromkeys(DUMMIES, dummy[0]) if dummy else {}
        self.players = Players([hand.label for hand in self.hands], aliases)
        self.named: list[int | None] = []  # the seat that is named with each card played
        self.markless: list[int] = []  # the communications that say nothing of a mark
        self.fields: dict[str, Any] = {field: [] for field in LISTS}
        self.lines: dict[Place, int] = {}

    def deal(self) -> Deal:
        self._refuse_slips()
        lists = [statement for statement in self.layout.statements if statement.field in LISTS]
        for statement in self.layout.statements:
            if statement.field not in LISTS:
                self._read_single(statement)
        self._check_count()
        if self.layout.title:
            check_title(self.layout, self.players, self.fields)
        now = self.fields.pop("hands", False)
        for statement in lists:
            if statement.field == "played":
                self._read_trick(statement)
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
        for statement in lists:
            self._read_list(statement, deck)
        try:
            hands = self.fields.pop("hands")
            deal = rebuild(hands, self.fields, self.named) if now else Deal(hands, **self.fields)
            refuse_held(deal, _NOW_HINT)
            if any(set(deal.hands[seat]) != cards for seat, cards in dealt.items()):
                hint = columns_as_dealt(self.fields)
                raise DealError(f"the tricks do not fit this hand; {hint}", ("covers",))
            if not now:
                deal = in_playing_order(deal, self.named)
        except DealError as error:
            places = (error.place, error.place[:1])
            line = next((self.lines[p] for p in places if p in self.lines), self.hands[-1].line)
            with on_line(line):
                raise
        return with_marks(deal, self.markless)

    def _check_count(self) -> None:
        seats, dummy = len(self.hands), any(hand.covers for hand in self.hands)
        if (count := self.fields.pop("players", seats)) not in (seats, seats - dummy):
            third = f"; two players add a hand for {edition_in(self.fields).dummy}" * (count == 2)
            with on_line(self.lines["players",]):
                found = f"{count_of(count, 'player')}, but {count_of(seats, 'hand')}"
                raise DealError(f"this says {found} {'is' if seats == 1 else 'are'} listed{third}")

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
                    raise DealError(f"{columns_as_dealt(self.fields)}, as in `B3/P7 G4/Y1`")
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
            if odd and hand.cards and "trick" in keys(hand.label) and not hand.trick:
                with on_line(hand.line):
                    raise DealError("a trick's label is only its number, as in `trick 1:`")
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
        line, field, words, _ = statement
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

    def _read_trick(self, statement: Statement) -> None:
        played, seats = self.fields["played"], len(self.hands)
        with on_line(statement.line):
            cards = read_trick(statement.words, self.players)
        # Under `played:`, each player's card may have a line of its own.
        goes_on = len(cards) == 1 and cards[0][0] is not None and statement.number is None
        if len(played) % seats and not goes_on:
            with on_line(self.lines["played", len(played) - 1]):
                found = count_of(len(played) % seats, "card")
                raise DealError(f"this trick has {found}, not {seats}, yet another follows it")
        with on_line(statement.line):
            due = len(played) // seats + 1
            if statement.number not in (None, due):
                raise DealError(
                    f"this is labelled trick {statement.number}, but trick {due} is next"
                )
            if statement.number and len(cards) > seats:
                raise DealError(f"trick {due} has {len(cards)} cards, not {seats}")
        self.named += [seat for seat, _ in cards]
        self._add(statement, [card for _, card in cards])

    def _read_list(self, statement: Statement, deck: CardSet) -> None:
        line, field, words, _ = statement
        items: list[Any]
        with on_line(line):
            if field == "tasks":
                game = edition_in(self.fields)
                items = [] if keys(words) == ["none"] else read_tasks(words, self.players, game)
            elif field == "objectives":
                items = read_objective(words, self.players, deck)
            elif field == "communications":
                cards = enumerate(self.fields["played"][: len(DECK)])
                before = [card for index, card in cards if self.lines["played", index] < line]
                shown, markless = read_communication(words, self.players, before)
                self.markless += [len(self.fields[field])] * markless
                items = [shown]
            else:
                items = read_rules(words)
        self._add(statement, items)

    def _add(self, statement: Statement, items: list[Any]) -> None:
        line, field = statement.line, statement.field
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
            self._refuse_forgotten(takers[0], whole, now=bool(gone))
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

    def _refuse_forgotten(self, taker: Hand, whole: CardSet, *, now: bool) -> None:
        """A card that is left out of a hand ends up in the rest, where nobody would look."""
        seats = len(self.hands)
        least = whole.bit_count() // seats + (-len(self.fields["played"]) // seats if now else 0)
        short = [hand for hand in self.hands if hand is not taker and len(hand.cards) < least]
        lacking = sum(least - len(hand.cards) for hand in short)
        if seats < 3 or not 1 <= lacking <= 5:
            return
        shown = set() if now else self._seen_with({self.hands.index(hand) for hand in short})
        likely = [card for card in taker.cards if card in shown]
        likely = likely if len(likely) >= lacking else taker.cards
        sizes = listing(
            f"{typed(h.label)[:40]} has {count_of(len(h.cards), 'card')}" for h in short
        )
        which = "the forgotten card is" if lacking == 1 else "the forgotten cards are"
        with on_line(short[0].line):
            raise DealError(
                f"the hands are uneven: {sizes}, not {least}, which leaves {len(taker.cards)} for "
                f"{typed(taker.label)[:40]}; {which} "
                f"{'likely' if len(likely) == lacking else 'among'} {' '.join(likely)}",
                ("hands",),
            )

    def _seen_with(self, seats: set[int]) -> set[Card]:
        """The cards that the rest of the file has these seats pass or play."""
        signal, order = self.fields.get("distress"), []
        passed = signal.cards if isinstance(signal, Signal) else ()
        holder = next(seat for seat, hand in enumerate(self.hands) if "R4" in hand.cards)
        with suppress(DealError):  # the hands come first
            leader = self.fields.get("leader", holder)
            order = turns(self.fields["played"], self.named, leader, len(self.hands), str)
        played = [(seat, card) for seat, card in order if card not in passed]
        return {card for seat, card in (*enumerate(passed), *played) if seat in seats}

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
        edition = edition_in(self.fields)
        jarvis, names = None, [fold(name) for name in self.players.names]
        for seat, hand in enumerate(self.hands):
            self.lines["hands", seat] = self.lines["names", seat] = hand.line
            if hand.covers:
                if jarvis is not None:
                    with on_line(hand.line):
                        raise DealError(f"only one hand, that of {edition.dummy}, lies in columns")
                jarvis, self.lines["covers",], self.fields["covers"] = seat, hand.line, hand.covers
        if jarvis is None and "jarvis" in names and not self.players.quoted[names.index("jarvis")]:
            with on_line(self.hands[names.index("jarvis")].line):
                raise DealError(
                    f"{edition.dummy}'s cards lie in columns, face-up card first, as in "
                    "`B3/P7 G4/Y1`; for a person, put the name in quotes"
                )
        self.fields["hands"] = [hand.cards for hand in self.hands]
        labels = {DEFAULT.dummy} if edition == DEFAULT else DUMMIES
        unnamed = any(
            names == [fold(name) for name in default_names(len(names), jarvis, label)]
            for label in labels
        )
        if not unnamed or any(self.players.quoted):
            self.fields["names"] = self.players.names
