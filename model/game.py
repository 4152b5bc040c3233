"""A game in progress: a position with its referee, from the deal on."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import is_dataclass, replace
from itertools import chain
from typing import TYPE_CHECKING

from crew.model.answers import Line, Ruling, Status, TaskState
from crew.model.cards import BIT, Card, CardSet
from crew.model.deal import Deal, expect_deal
from crew.model.errors import DealError, IllegalPlay, quoted
from crew.model.goals import goals_of
from crew.model.language.message import Message, Verbatim, say, together
from crew.model.language.render import Sentence
from crew.model.missions.objectives import Demand, named_sets
from crew.model.position import Position
from crew.model.premises import ASSUMED_NOTE, assumed_tricks, unstated_words
from crew.model.record import blank_tasks
from crew.model.referee.communication import check_communication
from crew.model.referee.judge import Course, Loss, Standing, judge, opening, winning_trick
from crew.model.referee.scoresheet import Scoresheet
from crew.model.referee.setup import check_draws, check_setup, expect_set_up, with_setup
from crew.model.ruling import Progress, before_play, losses_of, ruling_of, task_states, with_stray
from crew.model.setup import Communication, Mark, Setup

# A game that is only replayed has no moves of the set-up, which are slow to load.
if TYPE_CHECKING:
    from crew.model.events import SetupMove


class Game:
    """The game after all that `deal` states, under its own set-up or `setup`.

    What the set-up leaves open is chosen with the `setup_moves`. Raises `IllegalPlay` for an
    illegal set-up, card or communication. Play may go on once the mission is decided, and no longer
    changes `status`.

    Only the attributes that docs/library.md lists are promised; the others are internal.
    """

    def __init__(self, deal: Deal, setup: Setup | None = None) -> None:
        if setup:
            check_setup(expect_deal(deal), setup)
            deal = with_setup(deal, setup)
        self._open(deal, None, ())
        self.replay(deal.played)

    @classmethod
    def opening(
        cls, deal: Deal, setup: Setup | None = None, waived: Collection[Demand] = ()
    ) -> Game:
        """The game before any card is played or shown. The `waived` demands are not judged."""
        game = object.__new__(cls)
        game._open(deal, setup, waived)
        return game

    def _open(self, deal: Deal, setup: Setup | None, waived: Collection[Demand]) -> None:
        self.deal, self.setup = expect_deal(deal), setup or deal.setup
        if setup:
            check_setup(deal, setup)
        elif deal.draws:
            check_draws(deal, self.setup)
        self.position = Position(deal, self.setup)
        self.draw_open = deal.special.draw and not self.setup.draws
        self.blanks = blank_tasks(self.setup.tasks)
        if waived and self.blanks:
            self.blanks = tuple([n for n in self.blanks if Demand("task", n) not in waived])
        self._due = [] if setup else deal.due_choices()
        self._picked: tuple[SetupMove, ...] = ()  # for a signal or a draw that is not complete
        self._chosen: tuple[SetupMove, Game] | None = None  # the latest, and the game before it
        self._shown: tuple[Communication, ...] = ()
        self._stray: Message | None = None  # why the replay stopped after the end
        self._start = Scoresheet(deal.table, None if self.draw_open else self.position.final_hands)
        self._goals = [] if self._due else goals_of(deal, self.setup, waived)
        self._judged: Course = [Standing("open", self._start, [], [], [])] if self._due else []
        self._won_in: int | None = None  # the trick, if `confirm_win` has found it

    @property
    def _course(self) -> Course:
        """Tricks are judged when they are first asked about, which those of most wins never are."""
        course, taken = self._judged, self.position.taken
        if not course:
            course.append(opening(self._goals, self._start))
        while len(course) <= len(taken) and (last := course[-1]).status == "open":
            course.append(judge(last.open, last.sheet.after(taken[len(course) - 1])))
        return course

    def confirm_win(self) -> bool:
        """Whether `status` is "won". It is quicker for a whole line that has not been judged."""
        if self._judged or self.blanks:
            return not self.blanks and self.status == "won"
        self._won_in = winning_trick(self._goals, self._start, self.position.taken)
        return self._won_in is not None

    def copy(self) -> Game:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.position = self.position.copy()
        twin._judged = self._course[:]
        return twin

    def to_deal(self) -> Deal:
        """The deal as it stands now. Raises `DealError` in the middle of a signal or a draw."""
        if self._picked:
            raise DealError(say("set-up-open"), notes=tuple(self._waiting()))
        return self._as_deal()

    def _as_deal(self) -> Deal:
        deal = self.deal
        if (self.played or self._shown) and True in (deal.distress, deal.handover):
            from crew.model.choosing import under_way

            deal = under_way(deal)
        return replace(deal, played=self.played, communications=self._shown)

    @property
    def seat(self) -> int:
        return self.position.seat

    def legal_moves(self) -> list[Card]:
        """None while the set-up or mission 12's draw is due, or after the last trick."""
        if self._due or self._picked or (self.draw_open and self.position.taken):
            return []
        return self.position.legal_moves()

    def setup_moves(self) -> list[SetupMove]:
        """The choices that may be made now. If there are `legal_moves` too, none has to be."""
        from crew.model.choosing import setup_moves

        if self.played and not (self.draw_open and self.status == "open"):
            return []
        return list(setup_moves(self._as_deal(), self._picked))

    def _waiting(self) -> list[Message]:
        """What must be chosen before the next card."""
        if not self._picked:
            return self._due
        return [say("game.rest-of-draw" if self.played else "game.rest-of-signal")]

    @property
    def played(self) -> tuple[Card, ...]:
        return self.position.played

    @property
    def line(self) -> Line:
        """The finished tricks, up to the one that decided the mission."""
        tricks = self._won_in or len(self._course) - 1
        return tuple([taken[1] for taken in self.position.taken[:tricks]])

    @property
    def communications(self) -> tuple[Communication, ...]:
        return self._shown

    def play(self, move: Card | SetupMove) -> None:
        """A card for the seat whose turn it is, or one of the `setup_moves`.

        Raises `IllegalPlay`, and changes nothing.
        """
        if is_dataclass(move):
            self._choose(move)
        else:
            self.play_all((move,))

    def _choose(self, move: SetupMove) -> None:
        from crew.model.choosing import chosen
        from crew.model.events import Drawn, Passed

        if move not in self.setup_moves():
            raise IllegalPlay(say("game.move-refused", move=Verbatim(repr(move))), "set-up")
        before, picked = self.copy(), (*self._picked, move)
        if isinstance(move, Passed | Drawn) and len(picked) < self.deal.seats:
            self._picked = picked
        else:
            self.__dict__ = vars(Game(chosen(self._as_deal(), picked)))
        self._chosen = move, before

    def _expect_set_up(self) -> None:
        if waiting := self._waiting():
            raise IllegalPlay(together(say("game.choose-first"), *waiting), "set-up")

    def play_all(self, cards: Iterable[Card]) -> None:
        if not (line := tuple(cards)):
            return
        if self._due or self._picked:
            self._expect_set_up()
        # What the hands hold after trick 1 is not known until the draw is.
        room = self.deal.seats - len(self.played) if self.draw_open else len(line)
        self.position.play_all(line[:room])
        if line[room:]:
            raise IllegalPlay(say("game.draw-first"), "draw")

    def communicate(self, seat: int, card: Card, mark: Mark | None = None) -> None:
        """`seat` shows `card` before the coming trick. Raises `IllegalPlay`."""
        self._expect_set_up()
        if seat not in range(self.deal.seats) or card not in BIT:
            refusal = say("game.cannot-show", seat=quoted(seat), card=quoted(card))
            raise IllegalPlay(refusal, "communication")
        shown = Communication(seat, card, mark, len(self.position.taken) + 1)
        check_communication(self.position, self.setup, shown, self._shown)
        self._shown += (shown,)

    def replay(self, cards: Iterable[Card]) -> None:
        """Play `cards` from the opening, and show the deal's communications between the tricks.

        Once the mission is decided, a card that cannot be played ends the replay, with a warning.
        """
        line, seats = list(cards), self.deal.seats
        try:
            for shown in sorted(self.deal.communications, key=lambda shown: shown.trick):
                due = (shown.trick - 1) * seats
                self.play_all(line[len(self.played) : due])
                if len(self.played) == due and self.status == "open":
                    self.communicate(shown.seat, shown.card, shown.mark)
            self.play_all(line[len(self.played) :])
        except IllegalPlay as objection:
            if self.standing.status == "open" or self.status == "open":
                raise
            self._stray = objection.message

    def undo(self) -> Card | SetupMove:
        """Take the last move back, with any card shown after it. Raises `IllegalPlay` if none."""
        if self._chosen and len(self._chosen[1].played) == len(self.played):
            move, before = self._chosen
            self.__dict__ = vars(before.copy())
            return move
        if not self.played:
            raise IllegalPlay(say("game.nothing-to-undo"))
        card = self.position.take_back()
        trick = len(self.position.taken) + 1
        del self._judged[trick:]
        self._stray = self._won_in = None
        if self._shown:
            self._shown = tuple(shown for shown in self._shown if shown.trick <= trick)
        return card

    @property
    def status(self) -> Status:
        """A game that hangs on an owner or a prediction that is not stated stays open."""
        status = self._course[-1].status
        if status == "open":
            return "lost" if self._losses() else "open"
        return "open" if status == "won" and self.blanks else status

    @property
    def standing(self) -> Standing:
        """After the latest trick, or after the one that decided the mission."""
        return self._course[-1]

    def _losses(self) -> list[Loss]:
        return losses_of(self._course, self.position.leader, self.position.trick)

    @property
    def tasks(self) -> tuple[TaskState, ...]:
        return task_states(self.setup.tasks, self.blanks, self._course, self._losses())

    def tells_apart(self, pair: CardSet) -> bool:
        """Whether any goal that is still open makes a difference between two cards."""
        for _, ways, watched in self._course[-1].open:
            for objective in chain(*ways) if watched & pair else ():
                if any(0 < cards & pair < pair for cards in named_sets(objective)):
                    return True
        return False

    def ruling(self, objection: IllegalPlay | None = None) -> Ruling:
        """Where the mission stands; or, with the `objection` to a play, why that is illegal."""
        if not self.played and (waiting := self._waiting()):
            return before_play(self.deal, "open", together(*waiting))
        position, legal = self.position, self.legal_moves()
        play = Progress(
            self.deal,
            self.setup,
            self.blanks,
            [self._course],
            position.tricks,
            tuple(position.trick),
            position.seat,
            legal,
            self._shown,
        )
        ruling = ruling_of(play, objection)
        if not legal and not position.taken and self.status == "open":
            blocked = Sentence(_blocked(position))
            reason = ruling.reason if objection else blocked
            return replace(ruling, reason=reason, warnings=(*ruling.warnings, blocked))
        return with_stray(ruling, len(position.taken) + 1, self._stray) if self._stray else ruling


def _blocked(position: Position) -> Message:
    """Mission 12: the player to follow in trick 1 holds only their stated draw in that suit."""
    seat, suit = position.seat, position.trick[0][0]
    card = next(card for card in position.hand(seat) if card[0] == suit)
    return say("ruling.blocked", player=position.deal.player(seat), card=card)


def ruling_on(
    deal: Deal, setup: Setup | None = None, line: Iterable[Iterable[Card]] | None = None
) -> Ruling:
    """`crew.check` for a deal whose cards are all known."""
    try:
        game = Game.opening(deal if setup else expect_set_up(deal), setup)
    except IllegalPlay as objection:
        return before_play(deal, "illegal", objection.message)
    tricks = [deal.played] if line is None else ([t] if isinstance(t, str) else t for t in line)
    try:
        game.replay(chain(*tricks))
    except IllegalPlay as objection:
        return game.ruling(objection)
    return game.ruling()


def expect_stated(deal: Deal) -> Deal:
    """For the questions that have no answer "it depends". They need every card too."""
    if unstated := expect_deal(deal).unstated:
        raise DealError(say("needs-stated", blanks=unstated_words(deal)), ("tasks", unstated[0]))
    return deal


def stated_game(deal: Deal) -> Game:
    """`Game(deal)` for a question about the play: an open set-up or a foul is bad input."""
    try:
        return Game(expect_set_up(deal))
    except IllegalPlay:
        ruling = ruling_on(deal)
    error = DealError(say("illegal-play", trick=ruling.trick, reason=ruling.reason), ("played",))
    if ruling.trick and (tricks := assumed_tricks(deal)):
        listed = [say("assumed.in-trick", trick=n, turns=t) for n, t in enumerate(tricks, 1)]
        error = error.noting(say("assumed.lead"), *listed, ASSUMED_NOTE)
    raise error
