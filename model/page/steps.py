"""Plays a line card by card, and records the table after each."""

from collections.abc import Sequence
from dataclasses import replace

from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.missions.objectives import Demand
from crew.model.missions.plan import demands_of
from crew.model.page.parts import Column, Row, Step, TaskState, Tone
from crew.model.page.wording import passes_words
from crew.model.page.writer import BlunderLike
from crew.model.position import Position
from crew.model.referee.judge import Referee, Ruling
from crew.model.sentences import as_sentence
from crew.model.setup import Setup
from crew.model.words import listing

_STATES: dict[str, TaskState] = {"open": "open", "won": "done", "lost": "missed"}


def _task_referees(deal: Deal, setup: Setup) -> list[Referee]:
    """A Deep Sea task has no card whose trick settles it, so each gets a referee of its own."""
    if deal.game != "deep-sea" or any(task.owner is None for task in setup.tasks):
        return []
    signal = setup.distress or False
    bare = replace(deal, tasks=setup.tasks, distress=signal, played=(), communications=())
    demands = set(demands_of(bare))
    return [Referee(bare, setup, demands - {Demand("task", n)}) for n in range(len(setup.tasks))]


class Recorder:
    """Starts with the hands as dealt and the distress signal; `play` adds the cards."""

    def __init__(self, deal: Deal, setup: Setup) -> None:
        self.deal, self.setup = deal, setup
        self.steps: list[Step] = []
        self.rows: list[Row] = []
        self._tasks: list[TaskState] = ["open"] * len(setup.tasks)
        self._referees = _task_referees(deal, setup)
        self._blunder: Card | None = None
        self._columns = self._dealt_columns()
        self._position = Position(deal, Setup())
        self._record("The deal", f"The hands as dealt. {deal.name(deal.commander)} leads.")
        # A position draws the moment trick 1 ends, but the page shows that as a step of its own.
        self._position = Position(deal, replace(setup, draws=()))
        if signal := setup.distress:
            self._pass_round("Distress signal", signal.cards, signal.step)

    def play(self, cards: Sequence[Card], ruling: Ruling, blunder: BlunderLike | None) -> None:
        """`ruling` is the referee's on `cards`."""
        for index, card in enumerate(cards):
            fatal = blunder if blunder and blunder.index == index else None
            self._play(card, ruling, fatal)
            if ruling.status != "open" and len(self._position.tricks) == ruling.trick:
                break
            if self.setup.draws and index + 1 == self.deal.seats:
                self._position = Position(self.deal, self.setup)
                for earlier in cards[: index + 1]:
                    self._position.play(earlier)
                self._pass_round("The draw", self.setup.draws, 1)
        if trick := tuple(self._position.trick):
            last = len(self.steps) - 1
            self.rows.append(
                Row(step=last, cards=trick, winning_card=None, text="unfinished", done=0)
            )
        if ruling.status != "open":
            end = self.steps[-1]
            text = f"{end.text} {as_sentence(self.deal, ruling.reason)}"
            self.steps[-1] = replace(
                end, text=text, tone="good" if ruling.status == "won" else "bad"
            )

    def _play(self, card: Card, ruling: Ruling, blunder: BlunderLike | None) -> None:
        position, name = self._position, self.deal.name
        seat, leader, number = position.seat, position.leader, len(position.tricks) + 1
        trick = [*position.trick, card]
        position.play(card)
        for referee in self._referees:
            referee.play_all([card])
        text = f"{name(seat)} {'leads' if seat == leader else 'plays'} {card}."
        if blunder:
            self._blunder = card
            text = f"{text[:-1]}: the blunder."
            if blunder.instead:
                text += f" {listing(blunder.instead, 'or')} would have kept the mission alive."
        winner = None
        if not position.trick:
            winner = position.leader
            text += " " + self._finish_trick(ruling.done[number - 1])
        table: list[Card | None] = [None] * self.deal.seats
        for turn, played in enumerate(trick):
            table[(leader + turn) % self.deal.seats] = played
        self._record(f"Trick {number}", text, "bad" if blunder else "plain")
        self.steps[-1] = replace(
            self.steps[-1],
            table=table,
            seat=seat,
            leader=leader,
            winner=winner,
            instead=blunder.instead if blunder else (),
        )

    def _finish_trick(self, done: Sequence[int]) -> str:
        trick, tasks = self._position.tricks[-1], self.setup.tasks
        for number, task in enumerate(tasks):
            if task.card in trick.cards:
                self._tasks[number] = "done" if number in done else "missed"
        winner = self.deal.name(trick.winner)
        self.rows.append(
            Row(
                step=len(self.steps),
                cards=trick.cards,
                winning_card=trick.winning_card,
                text=winner,
                done=len(done),
            )
        )
        completed = f" and completes {listing(tasks[n].name for n in done)}" if done else ""
        return f"{winner} wins the trick{completed}."

    def _dealt_columns(self) -> list[Column]:
        deal = self.deal
        if deal.jarvis is None:
            return []
        tops = (card for card in deal.hands[deal.jarvis] if card not in deal.covers.values())
        return [(card, deal.covers.get(card)) for card in tops]

    def _pass_round(self, label: str, cards: tuple[Card, ...], step: int) -> None:
        arriving: dict[Card | None, Card] = {
            card: cards[(seat - step) % len(cards)] for seat, card in enumerate(cards)
        }
        self._columns = [(arriving.get(a, a), arriving.get(b, b)) for a, b in self._columns]
        self._record(label, f"{passes_words(self.deal, cards, step)}.")
        self.steps[-1] = replace(self.steps[-1], moved=cards)

    def _record(self, label: str, text: str, tone: Tone = "plain") -> None:
        position, seats = self._position, range(self.deal.seats)
        hands = [position.hand(seat) for seat in seats]
        for number, referee in enumerate(self._referees):
            self._tasks[number] = _STATES[referee.status]
        held = {card for hand in hands for card in hand}
        step = Step(
            label=label,
            text=text,
            tone=tone,
            hands=hands,
            columns=[
                (a if a in held else None, b if b in held else None) for a, b in self._columns
            ],
            face_down=position.face_down,
            table=[None for _ in seats],
            won=[sum(trick.winner == seat for trick in position.tricks) for seat in seats],
            tasks=self._tasks[:],
            seat=None,
            leader=None,
            winner=None,
            moved=(),
            blunder=self._blunder,
            instead=(),
        )
        self.steps.append(step)
