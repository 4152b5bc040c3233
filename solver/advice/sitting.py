"""A whole game, from the set-up that a deal leaves open, as one seat's turn after another."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from crew.model.cards import INDEX
from crew.model.choosing import chosen, setup_moves, under_way
from crew.model.deal import Deal, expect_deal
from crew.model.dealing import Dice, random_draws
from crew.model.errors import IllegalPlay
from crew.model.events import (
    HandedOver,
    Passed,
    Predicted,
    RolesChosen,
    SetupMove,
    TaskTaken,
    TokensChanged,
)
from crew.model.game import Game
from crew.model.language.message import Verbatim, say
from crew.model.missions.task_cards import lacks_prediction
from crew.model.picks import (
    candidates,
    commander_chooses,
    next_picker,
    open_duties,
    pick_choices,
    stated_owners,
)
from crew.model.referee.communication import showable
from crew.model.referee.setup import passable
from crew.model.setup import Direction
from crew.solver.advice.talk import TERRAINS, may_show, talk_of

Stage: TypeAlias = Literal[
    "tokens", "answer", "choose", "take", "handover", "predict", "signal", "pass", "show", "play"
]
STAGES = get_args(Stage)


class Turn(NamedTuple):
    """`seat` makes one of the `choices`. None is to do nothing, or to pass in a draft.

    By stage, the others are: two tasks; True or False; a seat; a duty; a task and a seat; a number;
    a direction; and a card in the last three.
    """

    seat: int
    stage: Stage
    choices: Sequence[Any]


Turns: TypeAlias = Generator[Turn, Any, None]


class Sitting:
    """A game is over once there is no `turn`. The deal must have every card.

    Unless they `talk`, the players show none. The commander speaks for the crew, unless there is a
    `host`, who is also the last to be asked for a card to show.
    """

    def __init__(
        self, deal: Deal, seed: int, *, talk: bool = True, host: int | None = None
    ) -> None:
        self._host, self._speaker = host, deal.commander if host is None else host
        self.deal, self.dice = expect_deal(deal), Dice("sitting", seed, *deal.held)
        self.terrain, self._talk = self.dice.pick(TERRAINS), talk
        self.owners, self.passed = stated_owners(deal), 0  # the draft so far
        self.answers: dict[int, bool] = {}  # to the commander's latest question
        self.direction: Direction | None = None
        self.shown = tuple([(s.trick - 1, s.seat, INDEX[s.card]) for s in deal.communications])
        self.game: Game | None = None  # once it is set up
        self._turns = self._all_turns()
        self.turn: Turn | None = next(self._turns, None)

    def choose(self, choice: Any) -> None:
        """Raises `IllegalPlay`, and changes nothing."""
        if not self.turn or choice not in self.turn.choices:
            raise IllegalPlay(say("game.move-refused", move=Verbatim(repr(choice))))
        try:
            self.turn = self._turns.send(choice)
        except StopIteration:
            self.turn = None

    @property
    def due(self) -> Turn:
        """The turn, of a game that is not over."""
        assert self.turn
        return self.turn

    @property
    def won(self) -> bool:
        return bool(self.game and self.game.status == "won")

    def now(self) -> Deal:
        """The deal as it stands, with no signal or hand-over left open."""
        return self.game.to_deal() if self.game else under_way(self.deal)

    def decider(self, seat: int) -> int:
        return self.deal.commander if seat == self.deal.jarvis else seat

    def _make(self, *moves: SetupMove) -> None:
        self.deal = chosen(self.deal, moves)

    def _all_turns(self) -> Turns:
        if not self.deal.begun:
            yield from self._token_change()
            while commander_chooses(self.deal):
                yield from self._naming()
            if open_duties(self.deal):
                yield from self._draft()
            yield from self._handover()
            yield from self._predictions()
            yield from self._signal()
            self.deal = under_way(self.deal)
        yield from self._tricks()

    def _token_change(self) -> Turns:
        if self.deal.tokens_open and not self.deal.tokens:
            changes = (m for m in setup_moves(self.deal, ()) if isinstance(m, TokensChanged))
            pairs = [(change.first, change.second) for change in changes]
            if pair := (yield Turn(self._speaker, "tokens", [None, *pairs])):
                self._make(TokensChanged(*pair))

    def _naming(self) -> Turns:
        deal, able = self.deal, candidates(self.deal)
        self.answers = {}
        for seat in self._round(deal.commander) if able[1:] and not deal.special.silent else ():
            if seat in able and seat != deal.commander:
                self.answers[seat] = yield Turn(seat, "answer", (False, True))
        seat = yield Turn(deal.commander, "choose", able)
        if deal.special.roles:
            self._make(RolesChosen((seat,)))
        else:
            tasks = [n for n, owner in enumerate(self.owners) if owner is None]
            whole = deal.logbook_page.allocation == "decision"
            self._make(*[TaskTaken(n, seat) for n in (tasks if whole else tasks[:1])])
        self.owners, self.answers = stated_owners(self.deal), {}

    def _draft(self) -> Turns:
        seat = (
            next_picker(self.deal)
            if any(o is not None for o in self.owners)
            else self.deal.commander
        )
        while None in self.owners:
            if choices := pick_choices(self.deal, self.owners, self.passed, seat):
                if (duty := (yield Turn(seat, "take", choices))) is None:
                    self.passed |= 1 << seat
                else:
                    self.owners[duty] = seat
                    if self.deal.tasks:
                        self._make(TaskTaken(duty, seat))
            seat = (seat + 1) % self.deal.seats
        if not self.deal.tasks:
            self._make(RolesChosen(tuple([owner or 0 for owner in self.owners])))

    def _handover(self) -> Turns:
        if (deal := self.deal).draft.handover_open:
            tasks, seats = enumerate(deal.tasks), range(deal.seats)
            pairs = [(n, seat) for n, task in tasks for seat in seats if seat != task.owner]
            if pair := (yield Turn(self._speaker, "handover", [None, *pairs])):
                self._make(HandedOver(*pair))
                self.owners = stated_owners(self.deal)

    def _predictions(self) -> Turns:
        for number, task in enumerate(self.deal.tasks):
            if lacks_prediction(task):
                tricks = yield Turn(task.owner or 0, "predict", range(self.deal.tricks + 1))
                self._make(Predicted(number, tricks))

    def _signal(self) -> Turns:
        deal, passes = self.deal, []
        if deal.distress is True and all(passable(deal, seat) for seat in range(deal.seats)):
            self.direction = yield Turn(self._speaker, "signal", (None, *get_args(Direction)))
        if direction := self.direction:
            for seat in range(deal.seats):
                card = yield Turn(seat, "pass", passable(deal, seat))
                passes.append(Passed(seat, card, direction))
            self._make(*passes)

    def _tricks(self) -> Turns:
        game = self.game = Game(self.deal)
        talk = talk_of(self.deal, self.deal.commander, self.terrain)
        while game.status == "open":
            if game.draw_open and game.position.taken:
                first = game.to_deal()
                draws = next(random_draws(first, None, first.played, self.dice))
                game = self.game = Game(replace(first, draws=draws))
                self.deal = game.deal
            played = len(game.played)
            talkers = self._round(game.seat) if self._talk and not game.position.trick else ()
            for seat in sorted(talkers, key=lambda seat: seat == self._host):
                if may_show(talk, seat, played, self.deal.seats, self.shown):
                    marks = showable(game.position.hand(seat))
                    if marks and (card := (yield Turn(seat, "show", [None, *marks]))):
                        game.communicate(seat, card, marks[card] if talk.marked else None)
                        self.shown += ((played // self.deal.seats, seat, INDEX[card]),)
            if not (legal := game.legal_moves()):
                return
            game.play_all([(yield Turn(game.seat, "play", legal))])

    def _round(self, first: int) -> Iterable[int]:
        return [(first + turn) % self.deal.seats for turn in range(self.deal.seats)]
