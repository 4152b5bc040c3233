"""Deals as people type them. docs/format.md has the grammar."""

from collections import Counter
from functools import partial
from typing import Any, NoReturn

from crew.model.cards import DECK, UNKNOWN, Card, CardSet
from crew.model.deal import Deal
from crew.model.english import count_of
from crew.model.errors import DealError, Place
from crew.model.formats.checks import SEVERAL_DEALS, excerpt, on_line
from crew.model.formats.rebuild import (
    Record,
    columns_as_dealt,
    edition_in,
    looks_held,
    refuse_held,
    still_held,
)
from crew.model.formats.rebuild_unknown import Filler, PartialRecord, drawn_by, has_gaps
from crew.model.formats.text.deck import UNLISTED_DECK, Deck
from crew.model.formats.text.layout import LISTS, Hand, Layout, Statement
from crew.model.formats.text.lexer import fold, keys, near_keyword, typed
from crew.model.formats.text.objectives import read_objective
from crew.model.formats.text.play import read_communication, read_trick, with_marks
from crew.model.formats.text.players import DUMMIES, Players, default_names
from crew.model.formats.text.sizes import fill_up
from crew.model.formats.text.statements import SINGLES, read_rules
from crew.model.formats.text.tasks import read_tasks
from crew.model.formats.text.title import check_title
from crew.model.formats.tricks import as_typed, in_playing_order
from crew.model.missions.editions import DEFAULT

_NOW_HINT = "if these are the cards still held, add the line `hands: now`"


def parse_text(text: str) -> Deal:
    """The deal in `text`, whose lines end in LF. Every error starts with a line number."""
    return _Reader(Layout(text)).deal()


def _refuse_label(hand: Hand, keyword: str) -> NoReturn:
    with on_line(hand.line):
        raise DealError(
            f"{excerpt(typed(hand.label))} is not a keyword, and this line does not "
            f"fit as a hand; did you mean `{keyword}:`?"
        )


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
        self.winners: dict[int, int] = {}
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
        self._note_drawn_column()
        suspect = not now and self._looks_held()
        try:
            return self._assemble(others, now=now)
        except DealError as error:
            if suspect and error.place[:1] == ("hands",):
                raise DealError(f"{error}; {_NOW_HINT}", error.place) from None
            raise

    @property
    def hidden(self) -> bool:
        return any(hand.hidden for hand in self.hands)

    def _looks_held(self) -> bool:
        played = self.fields["played"]
        if not self.hidden:
            return looks_held([hand.cards for hand in self.hands], played)
        known = [hand.cards for hand in self.hands if not hand.hidden and not hand.covers]
        return len(played) >= len(self.hands) and any(map(set(played).isdisjoint, known))

    def _note_drawn_column(self) -> None:
        for seat, hand in enumerate(self.hands):
            drawn = drawn_by(seat, len(self.hands), self.fields)
            if drawn and drawn != UNKNOWN and drawn in hand.covers.values():
                hand.cards.remove(drawn)
                hand.face_down += 1

    def _assemble(self, lists: list[Statement], *, now: bool) -> Deal:
        stated, hidden = self.fields.pop("deck", None), self.hidden
        listed = [hand.listed for hand in self.hands]
        gaps = hidden or has_gaps(listed, self.fields, self.named, self.winners)
        columns = self._bring_columns_up_to_date() if now and not gaps else {}
        cards = Deck(self.hands, self.fields, self.lines, self.named, self.winners, now)
        deck = cards.with_unknowns(stated) if hidden else cards.complete(stated)
        self._read_seats()
        # An objective may speak of the whole deck, which the other statements may have to name.
        for statement in sorted(lists, key=lambda each: not deck and each.field == "objectives"):
            self._read_list(statement, deck or cards.named_cards())
        fill = partial(fill_up, self.hands, deck.bit_count(), now=now) if hidden and deck else None
        try:
            deal = self._rebuilt(fill, gaps=gaps) if now else self._as_dealt(fill)
            if not deck and deal.deck != cards.named_cards():
                raise DealError(UNLISTED_DECK, ("deck",))
            if any(set(deal.hands[seat]) != dealt for seat, dealt in columns.items()):
                hint = columns_as_dealt(self.fields)
                raise DealError(f"the tricks do not fit this hand; {hint}", ("covers",))
            return with_marks(deal, self.markless)
        except DealError as error:
            self._refuse_on_its_line(error, listed=bool(deck))

    def _as_dealt(self, fill: Filler | None) -> Deal:
        hands = [hand.listed for hand in self.hands]
        if fill and len(hands) >= 3:
            fill(hands)
        deal = as_typed(hands, self.fields, self.named, self.winners)
        refuse_held(deal, _NOW_HINT)
        return in_playing_order(deal, self.named, self.winners)

    def _rebuilt(self, fill: Filler | None, *, gaps: bool) -> Deal:
        record = ([hand.listed for hand in self.hands], self.fields, self.named, self.winners)
        if not gaps:
            return Record(*record).deal()
        dummy = next((seat for seat, hand in enumerate(self.hands) if hand.covers), None)
        return PartialRecord(*record, dummy=dummy, fill=fill).deal()

    def _refuse_on_its_line(self, error: DealError, *, listed: bool) -> NoReturn:
        if error.place == ("unseen",):
            error = DealError(str(error) if listed else UNLISTED_DECK, ("deck",))
        elif error.place == ("leader",) and str(error).startswith("no hand lists R4, so the deal"):
            error = DealError(f"{error}, as in `leader: {self.hands[0].name}`", error.place)
        places = (error.place, error.place[:1])
        with on_line(next((self.lines[p] for p in places if p in self.lines), self.hands[-1].line)):
            raise error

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
            if hand.hidden:
                self._refuse_hidden_slip(hand, counts)
            if hand.hidden or (may_be_empty and not hand.cards):
                continue
            repeats = all(counts[card] > 1 for card in hand.cards)
            odd = not hand.rest and (repeats or 2 * len(hand.cards) < usual)
            if odd and hand.cards and "trick" in keys(hand.label) and not hand.trick:
                with on_line(hand.line):
                    raise DealError("a trick's label is only its number, as in `trick 1:`")
            if odd and len(hand.label) == 1 and (near := near_keyword(hand.label[0].key)):
                _refuse_label(hand, near)
        if len(self.hands) > 5:
            with on_line(self.hands[5].line):
                raise DealError(f"a deal has 3 to 5 hands, not {len(self.hands)}")

    def _refuse_hidden_slip(self, hand: Hand, counts: Counter[Card]) -> None:
        """`taks: B7 ?` has no size to give it away, so its case or its company must."""
        others = [other for other in self.hands if other is not hand]
        lower = hand.name.islower() and not all(other.name.islower() for other in others)
        # Only this line has an unknown card, and the others need no more.
        spare = not any(o.hidden for o in others) and len(counts) == len(DECK)
        repeats = any(counts[card] > 1 for card in hand.cards) and len(hand.cards) == 1
        odd = len(hand.label) == 1 and (lower or spare or repeats)
        if odd and (near := near_keyword(hand.label[0].key)):
            _refuse_label(hand, near)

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
            cards, winner = read_trick(statement.words, self.players)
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
            if (statement.number and len(cards) > seats) or (
                winner is not None and (len(cards) != seats or len(played) % seats)
            ):
                raise DealError(f"trick {due} has {count_of(len(cards), 'card')}, not {seats}")
        if winner is not None:
            self.winners[due] = winner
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
        labels = {DEFAULT.dummy} if edition == DEFAULT else DUMMIES
        unnamed = any(
            names == [fold(name) for name in default_names(len(names), jarvis, label)]
            for label in labels
        )
        if not unnamed or any(self.players.quoted):
            self.fields["names"] = self.players.names
