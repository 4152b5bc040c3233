"""Deals as people type them. docs/format.md has the grammar."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn, TypeVar

from crew.model import terms
from crew.model.builder import Builder
from crew.model.cards import DECK, INDEX, SUIT, UNKNOWN, Card, CardSet, cards_in
from crew.model.deal import Deal
from crew.model.errors import DealError, Place, quoted
from crew.model.events import Dealt, Drawn, Event, HandedOver, Played, RolesChosen, TaskTaken
from crew.model.formats.checks import SEVERAL_DEALS, Warn, ignore, line_of, on_line
from crew.model.formats.text.deck import UNLISTED_DECK, Deck
from crew.model.formats.text.languages import meanings, understood
from crew.model.formats.text.layout import LISTS, Hand, KeywordLine, Layout, misspelt
from crew.model.formats.text.lexer import Words, fold, keys, near_keyword
from crew.model.formats.text.objectives import read_objective
from crew.model.formats.text.play import read_communication, read_trick, with_marks
from crew.model.formats.text.players import DUMMIES, JARVIS, Players, is_default
from crew.model.formats.text.sizes import fill_up
from crew.model.formats.text.statements import SINGLES, Handed, read_lack, read_rules
from crew.model.formats.text.tasks import read_tasks
from crew.model.formats.text.title import check_title
from crew.model.language.message import Message, Verbatim, say, together
from crew.model.language.reading import words_for
from crew.model.missions.editions import DEFAULT
from crew.model.position import winning_turn
from crew.model.rebuilding.gaps import Filler, HeldWithGaps, drawn_by, has_gaps
from crew.model.rebuilding.held import (
    HeldHands,
    columns_as_dealt,
    looks_held,
    refuse_held,
    still_held,
)
from crew.model.rebuilding.tricks import as_typed, in_playing_order
from crew.model.setup import Lack
from crew.model.tidying import WHOLE_DECKS

T = TypeVar("T")
_NOW_HINT = say("hint.held", json=False)


def parse_text(text: str, rules: Sequence[str] = (), warn: Warn = ignore) -> Deal:
    """The deal in `text`, whose lines end in LF. Every error has its line.

    A keyword of another language is a player's name, or starts a title, if only that gives a deal.
    """
    try:
        return _in_order_or_piled(partial(Layout, text), rules, warn)
    except DealError:
        with suppress(DealError):
            if _may_be_english(Layout(text, english=True)):
                return _in_order_or_piled(partial(Layout, text, english=True), rules, warn)
        raise


def _may_be_english(layout: Layout) -> bool:
    """`Auftrag: B7 ?` would fit as a hand in almost any deal, so it never is one."""
    named = [hand for hand in layout.hands if meanings(hand.label)]
    if any(hand.hidden and hand.cards for hand in named):
        return False
    return bool(named or (layout.title and meanings(layout.title.words[:1])))


def _in_order_or_piled(layout: Callable[[], Layout], rules: Sequence[str], warn: Warn) -> Deal:
    """A trick with a winner is in the order played, like any other.

    But if that cannot be so for all such tricks, or all are sorted as a pile is written, they are
    piles.
    """
    reader, objection = _Reader(layout(), rules, piles=False), None
    try:
        deal = reader.deal()
    except DealError:
        if not reader.winners:
            raise
    else:
        piled = reader.winners and (reader.is_sorted(deal) or (objection := reader.objection(deal)))
        if not piled:
            return deal
    deal = _Reader(layout(), rules, piles=True).deal()
    if objection and deal.piles:
        warn(together(say("caution.any-order"), objection))
    return deal


class _Reader:
    def __init__(self, layout: Layout, rules: Sequence[str], *, piles: bool) -> None:
        self.layout, self.hands = layout, layout.hands
        if not self.hands:
            raise DealError(say("hand.none"), line=layout.last_line)
        dummy = [seat for seat, hand in enumerate(self.hands) if hand.covers]
        aliases = dict.fromkeys(DUMMIES, dummy[0]) if dummy else {}
        self.players = Players([hand.label for hand in self.hands], aliases)
        self.builder, self._piles = Builder(rules=rules), piles
        self.winners: dict[int, int] = {}  # of the tricks that are read in order, but may be piles
        self.markless: list[int] = []  # the communications that say nothing of a mark
        self.leads: list[int] = []  # the cards that are said to be led, by their place as typed
        self.singles: dict[str, Any] = {}
        self.lines: dict[Place, int] = {}
        self._counts = Counter[str]()

    def deal(self) -> Deal:
        self._refuse_slips()
        lists = [statement for statement in self.layout.statements if statement.field in LISTS]
        for statement in self.layout.statements:
            if statement.field not in LISTS:
                self._read_single(statement)
        self._check_count()
        if self.layout.title:
            check_title(self.layout, self.players, self.singles)
        now = self.singles.get("hands", False)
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
                raise error.noting(_NOW_HINT) from None
            raise

    def is_sorted(self, deal: Deal) -> bool:
        tricks = [deal.played[(n - 1) * deal.seats : n * deal.seats] for n in self.winners]
        return all(list(trick) == sorted(trick, key=INDEX.__getitem__) for trick in tricks)

    def objection(self, deal: Deal) -> Message | None:
        """Why the tricks that state their winners cannot be listed as they were played."""
        from crew.model.hidden.knowledge import NothingFits, knowledge_of

        leader = deal.commander
        for trick in range(1, len(deal.played) // deal.seats + 1):
            cards = deal.played[(trick - 1) * deal.seats : trick * deal.seats]
            piled = {pile.trick: pile.winner for pile in deal.piles}
            leader = piled.get(trick, (leader + winning_turn(cards)) % deal.seats)
            if (stated := self.winners.get(trick, leader)) != leader:
                winner, named = deal.player(leader), deal.player(stated)
                return say("caution.typed-winner", winner=winner, trick=trick, stated=named)
        try:
            clash = knowledge_of(deal).stray
        except NothingFits as error:
            clash = error.clash
        return clash.said if clash else None

    @property
    def hidden(self) -> bool:
        return any(hand.hidden for hand in self.hands)

    def _looks_held(self) -> bool:
        played = self.builder.played
        if not self.hidden:
            return looks_held([hand.cards for hand in self.hands], played)
        known = [hand.cards for hand in self.hands if not hand.hidden and not hand.covers]
        return len(played) >= len(self.hands) and any(map(set(played).isdisjoint, known))

    def _note_drawn_column(self) -> None:
        for seat, hand in enumerate(self.hands):
            drawn = drawn_by(seat, len(self.hands), self.builder)
            if drawn and drawn != UNKNOWN and drawn in hand.covers.values():
                hand.cards.remove(drawn)
                hand.face_down += 1

    def _assemble(self, lists: list[KeywordLine], *, now: bool) -> Deal:
        stated, hidden = self.singles.get("deck"), self.hidden
        gaps = hidden or has_gaps(self.builder, [hand.listed for hand in self.hands])
        columns = self._bring_columns_up_to_date() if now and not gaps else {}
        cards = Deck(self.hands, self.builder, self.lines, now)
        deck = cards.with_unknowns(stated) if hidden else cards.complete(stated)
        self._read_seats()
        self._read_voids(now=now)
        # An objective may speak of the whole deck, which the other statements may have to name.
        for statement in sorted(lists, key=lambda each: not deck and each.field == "objectives"):
            self._read_list(statement, deck or cards.named_cards())
        if isinstance(handed := self.singles.get("handover"), Handed):
            with on_line(self.lines["handover",]):
                self._hand_over(handed)
        fill = partial(fill_up, self.hands, deck.bit_count(), now=now) if hidden and deck else None
        try:
            deal = self._rebuilt(fill, gaps=gaps) if now else self._as_dealt(fill)
            if not deck and deal.deck != cards.named_cards():
                raise DealError(UNLISTED_DECK, ("deck",))
            if any(set(deal.hands[seat]) != dealt for seat, dealt in columns.items()):
                hint = columns_as_dealt(self.builder)
                raise DealError(say("hand.columns-misfit"), ("covers",)).noting(hint)
            self._check_leads(deal, now=now)
            return with_marks(deal, self.markless)
        except DealError as error:
            self._refuse_on_its_line(error, listed=bool(deck))

    def _check_leads(self, deal: Deal, *, now: bool) -> None:
        cards, seats = self.builder.played, self.builder.players
        for index in self.leads:
            trick, turn = divmod(index, deal.seats)
            if (led := deal.played[index - turn]) != cards[index]:
                leader = self.players.player(seats[cards.index(led, index - turn)] or 0)
                raise DealError(
                    say("played.not-led", leader=leader, trick=trick + 1, card=cards[index]),
                    ("played", index),
                )
        # Beside the hands as they are now, "leader" may as well be whoever leads now.
        stated = next((s for s in self.layout.statements if s.field == "leader"), None)
        holder = next((seat for seat, hand in enumerate(deal.hands) if "R4" in hand), deal.leader)
        unclear = (
            now
            and stated
            and fold(stated.label) in words_for("leader")
            and len(cards) >= deal.seats
        )
        if unclear and holder != deal.leader and deal.deck in WHOLE_DECKS:
            raise DealError(
                say("played.leader-unclear", keyword=deal.edition.commander_term), ("leader",)
            )

    def _add_hands(self, fill: Filler | None) -> None:
        hands = [hand.listed for hand in self.hands]
        if fill and len(hands) >= 3:
            fill(hands)
        for cards, hand in zip(hands, self.hands, strict=True):
            self.builder.add(Dealt(tuple(cards), tuple(hand.covers.items())))

    def _as_dealt(self, fill: Filler | None) -> Deal:
        self._add_hands(fill)
        self.builder.order_assumed = self.hidden and bool(self.winners)
        deal = as_typed(self.builder)
        refuse_held(deal, _NOW_HINT)
        return in_playing_order(deal, self.builder)

    def _rebuilt(self, fill: Filler | None, *, gaps: bool) -> Deal:
        self._add_hands(None)
        if not gaps:
            return HeldHands(self.builder).deal()
        dummy = next((seat for seat, hand in enumerate(self.hands) if hand.covers), None)
        return HeldWithGaps(self.builder, dummy=dummy, fill=fill).deal()

    def _refuse_on_its_line(self, error: DealError, *, listed: bool) -> NoReturn:
        if error.place == ("unseen",):
            error = (error if listed else DealError(UNLISTED_DECK)).at(("deck",))
        elif error.code == "fault.leader-unknown":
            seat = min(
                range(len(self.hands)), key=lambda n: len({*self.hands[n].cards} - {UNKNOWN})
            )
            error = error.noting(say("hint.leader-line", player=self.players.player(seat)))
        raise error.at(line=line_of(error.place, self.lines) or self.hands[-1].line) from None

    def _check_count(self) -> None:
        seats, dummy = len(self.hands), any(hand.covers for hand in self.hands)
        if (count := self.singles.get("players", seats)) not in (seats, seats - dummy):
            third = say("hint.dummy-hand", dummy=self.builder.edition.dummy_name)
            message = say("text.player-count", players=count, hands=seats)
            raise DealError(message, line=self.lines["players",]).noting(
                third if count == 2 else None
            )

    def _refuse_plain_dummy(self, hand: Hand, hint: Message | None = None) -> NoReturn:
        message = say("hand.needs-columns", dummy=self.builder.edition.dummy_name)
        raise DealError(message, line=hand.line).noting(hint, say("hint.quote-person"))

    def _bring_columns_up_to_date(self) -> dict[int, set[Card]]:
        """JARVIS's line is as dealt even with `hands: now`. Returns those cards, by seat."""
        dealt, dummy = {}, words_for(fold(self.builder.edition.dummy)) * (len(self.hands) == 3)
        for seat, hand in enumerate(self.hands):
            if hand.covers:
                dealt[seat] = set(hand.cards)
                hand.cards = still_held(hand.cards, seat, len(self.hands), self.builder)
                hand.lines = dict.fromkeys(hand.cards, hand.line) | hand.lines
            elif " ".join(keys(hand.label)) in (*JARVIS, *dummy):
                self._refuse_plain_dummy(hand, columns_as_dealt(self.builder))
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
            if hand.cards and (odd or len(hand.cards) <= len(self.hands)):
                self._refuse_cards_on_the_table(hand)
            if odd and len(hand.label) == 1 and (near := near_keyword(hand.label[0].key)):
                raise misspelt(hand.label, near).at(line=hand.line)
        if len(self.hands) > 5:
            raise DealError(say("fault.hand-count", count=len(self.hands)), line=self.hands[5].line)

    def _refuse_cards_on_the_table(self, hand: Hand) -> None:
        """In a small deck, a trick or a list of tasks would pass for one more hand."""
        label = set(keys(hand.label))
        label |= {each for word in hand.label if hand.label[1:] for each in meanings([word])}
        others = [other for other in self.hands if not other.trick]
        whole_trick = len(hand.cards) == len(others) >= 3 and not self.layout.now
        if hand.trick and whole_trick:
            raise DealError(say("hand.or-trick"), line=hand.line).noting(_NOW_HINT)
        if not hand.trick and label & {"trick", "tricks", "played"}:
            raise DealError(say("hand.or-trick-label"), line=hand.line)
        if label & {"task", "tasks"}:
            raise DealError(say("hand.or-task"), line=hand.line)

    def _refuse_hidden_slip(self, hand: Hand, counts: Counter[Card]) -> None:
        """`taks: B7 ?` has no size to give it away, so its case or its company must."""
        others = [other for other in self.hands if other is not hand]
        lower = hand.name.islower() and not all(other.name.islower() for other in others)
        # Only this line has an unknown card, and the others need no more.
        spare = not any(o.hidden for o in others) and len(counts) == len(DECK)
        repeats = any(counts[card] > 1 for card in hand.cards) and len(hand.cards) == 1
        odd = len(hand.label) == 1 and (lower or spare or repeats)
        if odd and (near := near_keyword(hand.label[0].key)):
            raise misspelt(hand.label, near).at(line=hand.line)

    def _understood(self, read: Callable[[Words, Players], T], statement: KeywordLine) -> T:
        return understood(read, statement.words, self.players, statement.field)

    def _read_single(self, statement: KeywordLine) -> None:
        line, field, words, *_ = statement
        keyword = Verbatim(statement.label or field)
        with on_line(line):
            if field in self.singles:
                several = SEVERAL_DEALS if field == "id" else None
                raise DealError(
                    say("input.given-twice", keyword=keyword, line=self.lines[field,])
                ).noting(several)
            if not words:
                raise DealError(say("text.no-value", keyword=keyword))
            value = self.singles[field] = self._understood(SINGLES[field], statement)
        self.lines[field,] = line
        if field == "roles":
            self.builder.add(RolesChosen(value))
        elif field == "draws":
            self.builder.add(*(Drawn(seat, card) for seat, card in enumerate(value)))
        elif field not in ("deck", "hands", "players") and not isinstance(value, Handed):
            setattr(self.builder, field, value)

    def _hand_over(self, handed: Handed) -> None:
        """The task's line may name the player who drafted it, or the one who got it."""
        card, giver, taker = handed
        cards = [task.card for task in self.builder.tasks]
        if card not in cards:
            raise DealError(say("text.handover-no-task", card=card))
        owner = self.builder.tasks[task := cards.index(card)].owner
        if taker is None and owner in (None, giver):
            raise DealError(
                say("text.handover-no-taker", card=card, giver=self.players.player(giver))
            )
        if taker is not None and owner is not None and owner not in (giver, taker):
            raise DealError(
                say("text.handover-other-owner", card=card, owner=self.players.player(owner))
            )
        seat = owner or 0 if taker is None else taker
        self.builder.add(TaskTaken(task, giver), HandedOver(task, seat))

    def _read_trick(self, statement: KeywordLine) -> None:
        played, seats = self.builder.played, len(self.hands)
        with on_line(statement.line):
            (cards, leads), winner, unordered = self._understood(read_trick, statement)
            named = any(seat is not None for seat, _ in cards)
            if unordered and winner is None and not named:
                raise DealError(say("played.needs-winner"))
        # Under `played:`, each player's card may have a line of its own.
        goes_on = len(cards) == 1 and named and statement.number is None
        if len(played) % seats and not goes_on:
            message = say("played.unfinished", cards=terms.cards(len(played) % seats), hands=seats)
            raise DealError(message, line=self.lines["played", len(played) - 1])
        due = len(played) // seats + 1
        if statement.number not in (None, due):
            message = say("played.other-number", given=quoted(statement.number), trick=due)
            raise DealError(message, line=statement.line)
        if (statement.number and len(cards) > seats) or (
            winner is not None and (len(cards) != seats or len(played) % seats)
        ):
            message = say("played.line-size", cards=terms.cards(len(cards)), trick=due, hands=seats)
            raise DealError(message, line=statement.line)
        if winner is not None and not (named or unordered or self._piles):
            self.winners[due], winner = winner, None
        self.leads += [len(played) + turn for turn in leads]
        self._note(statement.line, "played", len(cards))
        self.builder.add(Played(tuple(c for _, c in cards), tuple(s for s, _ in cards), winner))

    def _read_list(self, statement: KeywordLine, deck: CardSet) -> None:
        (line, field, words, *_), builder = statement, self.builder
        events: Sequence[Event] = ()
        with on_line(line):
            if field == "objectives":
                rules = self._understood(partial(read_objective, deck=deck), statement)
                builder.objectives = (*builder.objectives, *rules)
                return self._note(line, field, len(rules))
            if field == "rules":
                builder.rules = (*builder.rules, *read_rules(words))
                return self._note(line, field, len(builder.rules) - self._counts[field])
            if field == "communications":
                cards = enumerate(builder.played[: len(DECK)])
                before = [card for index, card in cards if self.lines["played", index] < line]
                shown, markless = self._understood(
                    partial(read_communication, before=before), statement
                )
                self.markless += [len(builder.communications)] * markless
                events = [shown]
            elif field == "lacks":
                events = [self._understood(read_lack, statement)]
            elif " ".join(keys(words)) not in words_for("none"):
                events = self._understood(partial(read_tasks, edition=builder.edition), statement)
        builder.add(*events)
        return self._note(line, field, len(events))

    def _note(self, line: int, field: str, count: int) -> None:
        """The next `count` entries of `field` stand on `line`."""
        self.lines.setdefault((field,), line)
        self.lines |= {(field, self._counts[field] + number): line for number in range(count)}
        self._counts[field] += count

    def _read_voids(self, *, now: bool) -> None:
        """An empty suit says something only of a hand that is not known."""
        builder = self.builder
        after = len(builder.played) if now and (builder.played or builder.signal) else None
        for seat, hand in enumerate(self.hands):
            if hand.voids and hand.hidden:
                builder.add(
                    Lack(seat, tuple(cards_in(sum(map(SUIT.__getitem__, hand.voids)))), after)
                )
                self._note(hand.line, "lacks", 1)

    def _read_seats(self) -> None:
        edition = self.builder.edition
        jarvis, names = None, [fold(name) for name in self.players.names]
        for seat, hand in enumerate(self.hands):
            self.lines["hands", seat] = self.lines["names", seat] = hand.line
            if hand.covers:
                if jarvis is not None:
                    raise DealError(
                        say("hand.two-with-columns", dummy=edition.dummy_name), line=hand.line
                    )
                jarvis, self.lines["covers",] = seat, hand.line
        for hand in self.hands if jarvis is None else ():
            if " ".join(keys(hand.label)) in JARVIS:
                self._refuse_plain_dummy(hand)
        dummies = JARVIS if edition == DEFAULT else DUMMIES
        unnamed = all(
            name in dummies if seat == jarvis else self._is_unnamed(name, seat)
            for seat, name in enumerate(names)
        )
        if not unnamed or any(self.players.quoted):
            self.builder.names = self.players.names

    def _is_unnamed(self, name: str, seat: int) -> bool:
        """Among English keywords, `Spieler 1` is a name that somebody chose."""
        return is_default(name, seat) if self.layout.translated else name == f"player {seat + 1}"
