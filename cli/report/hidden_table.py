"""The table of a deal with unknown cards. It shows a card only where all completions have it."""

from collections.abc import Iterator
from operator import attrgetter

from crew.cli.report import story
from crew.cli.report.records import Frame, Marks, Play, TrickRow
from crew.model.answers import Ruling
from crew.model.cards import BIT, UNKNOWN, Card, CardSet, card_set, cards_in
from crew.model.hidden.completions import Completions
from crew.model.hidden.routes import Spot
from crew.model.hidden.statements import covered_columns
from crew.model.setup import Signal
from crew.solver.analysis.answers import Blunder


class _Table:
    """Follows a game from the deal on."""

    def __init__(self, fits: Completions) -> None:
        self.fits, self.deal = fits, fits.known
        self.sizes = [len(hand) for hand in self.deal.hands]
        self.won = [0] * self.deal.seats
        self.tasks = ["open"] * len(self.deal.tasks)
        self.gone: CardSet = 0
        self.taken: CardSet = 0  # the cards of the finished tricks
        self.reach("dealt")

    def reach(self, stage: str) -> None:
        """`stage` is a field of a route."""
        self._passed = stage != "dealt"
        self._spots = self.fits.whereabouts(attrgetter(stage))
        self._seats = self.fits.whereabouts(attrgetter(f"{stage}.seat"))

    def frame(self, label: str, text: str) -> Frame:
        known = [cards_in(self._seats[seat][0] & ~self.gone) for seat in range(self.deal.seats)]
        hands = [h + [UNKNOWN] * (n - len(h)) for h, n in zip(known, self.sizes, strict=True)]
        columns = dict(self._columns())
        covered = covered_columns(self.deal, ~self.taken)
        face_down = [under for top, (_, under) in columns.items() if under and top in covered]
        empty = [None] * self.deal.seats
        frame = Frame(
            label, text, hands, [*columns.values()], face_down, self.won[:], self.tasks[:], empty
        )
        return frame._replace(fallen=self.gone.bit_count())

    def _columns(self) -> Iterator[tuple[Card, tuple[Card | None, Card | None]]]:
        """Each by the card that was dealt on top."""
        deal, jarvis, signal = self.deal, self.deal.jarvis, self.deal.distress
        if jarvis is None:
            return
        for dealt in cards_in(deal.held[jarvis]):
            if dealt not in deal.covers and dealt in deal.covers.values():
                continue
            top = dealt
            if self._passed and isinstance(signal, Signal) and signal.cards[jarvis] == dealt:
                top = signal.cards[(jarvis - signal.step) % deal.seats]
            sure, maybe = self._spots.get(Spot(jarvis, dealt), (0, 0))
            under = (cards_in(sure) or [UNKNOWN])[0] if maybe & ~self.gone else None
            yield dealt, (None if BIT[top] & self.gone else top, under)


def played(
    fits: Completions,
    ruling: Ruling | None,
    blunder: Blunder | None = None,
    marks: Marks | None = None,
) -> Play:
    """As `story.played`. Its first frame is the deal, and its last the table as it is now."""
    deal, table, marks = fits.known, _Table(fits), marks or Marks()
    leads = f"{deal.name(deal.commander)} leads."
    first = table.frame("The deal", f"The hands as dealt, as far as they are known. {leads}")
    setup, frames = story.stated_so_far(deal), []
    table.reach("first")
    if isinstance(signal := deal.distress, Signal):
        passed = table.frame("Distress signal", "")
        frames.append(story.passing_frame(deal, passed, signal.cards, signal.step))
    rows = list(_rows(ruling, deal.commander)) if ruling else []
    for number, row in enumerate(rows, 1):
        assert ruling
        frames += _trick_frames(table, ruling, number, row, blunder, marks)
        if deal.draws and number == 1 and ruling.trick > 1:
            table.reach("later")
            frames.append(story.passing_frame(deal, table.frame("The draw", ""), deal.draws, 1))
    frames = story.finished_frames(deal, story.setup_frames(deal, setup, first), frames, ruling)
    rows = [
        row._replace(frame=story.frame_of(frames, number * deal.seats))
        for number, row in enumerate(rows, 1)
    ]
    start = next((at for at, frame in enumerate(frames) if frame.blunder), len(frames) - 1)
    steps = list(story.setup_steps(deal, setup))
    return Play("Played", steps, story.task_labels(deal.tasks), rows, frames, start, marks=marks)


def _rows(ruling: Ruling, commander: int) -> Iterator[TrickRow]:
    for trick, done in zip(ruling.tricks, ruling.done, strict=True):
        yield TrickRow(
            0, trick.leader, trick.cards, trick.winner, trick.winning_card, done, trick.pile
        )
    if ruling.on_table:
        yield TrickRow(0, ruling.tricks[-1].winner if ruling.tricks else commander, ruling.on_table)


def _trick_frames(
    table: _Table, ruling: Ruling, number: int, row: TrickRow, blunder: Blunder | None, marks: Marks
) -> Iterator[Frame]:
    """A frame for each card, or one for a whole pile."""
    deal = table.deal
    lying: list[Card | None] = [None] * deal.seats
    for turn, card in enumerate(row.cards):
        seat, last = (row.leader + turn) % deal.seats, turn + 1 == deal.seats
        table.sizes[seat] -= 1
        table.gone |= BIT[card]
        if row.pile and not last:
            continue
        if row.pile:
            text = f"{deal.name(row.leader)} leads, and {' '.join(row.cards)} fall in some order."
        else:
            lying[seat] = card
            text = f"{deal.name(seat)} {'plays' if turn else 'leads'} {card}."
        fallen = row.cards if row.pile else [card]
        text += "".join(f" {mark.words}" for mark in marks.cards if mark.card in fallen)
        fault = blunder if blunder and blunder.card in fallen else None
        if fault:
            text += f" {fault.card} is the blunder. {story.kept_winnable(fault)}"
        if last and row.winner is not None:
            table.won[row.winner] += 1
            table.taken |= card_set(row.cards)
            table.tasks = [t.state if (t.trick or 0) <= number else "open" for t in ruling.tasks]
            text += f" {story.trick_won(deal, row.winner, [deal.tasks[n] for n in row.done])}"
        yield table.frame(f"Trick {number}", text)._replace(
            table=lying[:],
            pile=row.cards if row.pile else (),
            seat=row.winner if row.pile else seat,
            leader=row.leader,
            winner=row.winner if last else None,
            tone="bad" if fault else "plain",
            instead=fault.instead if fault else (),
            blunder=blunder.card if blunder and BIT[blunder.card] & table.gone else None,
        )
