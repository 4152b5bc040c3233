"""The one way to decide anything: a deal, compiled once and asked many questions."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from crew.model.answers import Result, Verdict
from crew.model.cards import DECK
from crew.model.deal import Deal, expect_deal
from crew.model.dealing import redeal_tasks
from crew.model.errors import IllegalPlay, InternalFault
from crew.model.game import Game, stated_game
from crew.model.missions.objectives import ANY_SEAT, Demand, Goal
from crew.model.missions.task_cards import lacks_prediction
from crew.model.referee.setup import silent_player
from crew.model.setup import Setup, Signal, Task
from crew.solver.clock import Clock
from crew.solver.engines.choice import FULL, Effort, Engine, Engines, loading
from crew.solver.problem import (
    Outcome,
    Problem,
    Question,
    Win,
    compile_deal,
    signals,
    stated_question,
)


class Decision(NamedTuple):
    verdict: Verdict
    engine: str  # that decided, or "referee" for a finished game
    start: Game | None  # what it was asked of, if not of the deal before play
    # Played up to the trick that wins. With the verdict "unknown", it fills in what is not stated.
    win: Game | None = None
    nodes: int = 0
    used: tuple[Goal, ...] | None = None  # the goals that a refutation rests on, if that is known


class Solver:
    """Keeps the search's table and the SAT solver from one question to the next.

    Every `Decision` that wins has been through the referee; one that fails there raises
    `InternalFault`. Raises `DealError` if the deal's cards played or shown are illegal.
    """

    def __init__(
        self, deal: Deal, clock: Clock | None = None, engine: Engine = "auto", *, race: bool = False
    ) -> None:
        self.deal, self.clock, self.engine = expect_deal(deal), clock or Clock(None), engine
        self.game = stated_game(deal) if deal.begun else None
        self.problem = compile_deal(deal)
        self._engines = Engines(self.problem, engine, race=race)

    def decide(
        self,
        game: Game | None = None,
        *,
        owners: Mapping[int, int] | None = None,
        waived: Collection[Demand] = (),
        effort: Effort = FULL,
    ) -> Decision:
        """Can the deal be won as stated, or from `game` on?

        `game` may have other cards played, shown and drawn than the deal, and nothing else.
        `owners` gives some tasks to seats, and the `waived` demands need not be met.
        """
        deal, game = (game.deal, game) if game else (self.deal, self.game)
        if game and not waived and (status := game.status) != "open":
            if status == "won":
                return Decision("winnable", "referee", game, game.copy())
            return Decision("unwinnable", "referee", game)
        problem = compile_deal(deal, waived) if waived else self.problem
        question = stated_question(deal, game)
        if owners:
            seats = [1 << owners[i] if i in owners else ANY_SEAT for i in range(len(deal.tasks))]
            question = question._replace(owners=tuple(seats))
        outcome, engine, nodes, used = self._engines.attempt(problem, question, self.clock, effort)
        # The signal counts against the crew, so it is only for a deal that is proved lost without.
        if outcome is False and deal.distress is True:
            for variant, signal in signals(deal, problem, question):
                # An engine's clauses hold only for the goals that it was made with.
                engines = self._engines if variant is problem else Engines(variant, self.engine)
                outcome, engine, more, also = engines.attempt(variant, signal, self.clock, effort)
                nodes, used = nodes + more, None if used is None or also is None else used + also
                if outcome is not False:
                    break
        if outcome:
            verdict: Verdict = "unknown" if deal.unstated else "winnable"
            return Decision(verdict, engine, game, self.referee(outcome, game, waived), nodes)
        return Decision(
            "unknown" if outcome is None else "unwinnable", engine, game, None, nodes, used
        )

    def claim(self, question: Question, effort: Effort = FULL) -> Outcome:
        """An engine's bare answer, which no referee has seen."""
        return self._engines.attempt(self.problem, question, self.clock, effort).outcome

    def sketch(self, problem: Problem, effort: Effort) -> Win | None:
        """A line for the solver's problem with other goals. No referee has seen it yet."""
        question = stated_question(self.deal, self.game)
        return self._engines.attempt(problem, question, self.clock, effort).outcome or None

    def shorten(self, won: Game) -> tuple[Game, bool]:
        """The shortest win that CP-SAT finds, and whether none is shorter still."""
        with loading("shortest"):
            from crew.solver.engines.cpsat import shorter_win

        asked, proved = [(self.problem, stated_question(self.deal, self.game))], True
        if self.deal.distress is True and won.setup.distress:
            asked = list(signals(self.deal, *asked[0]))
        for problem, question in asked:
            win, sure = shorter_win(problem, question, len(won.line), self.clock)
            won, proved = self.referee(win, self.game) if win else won, proved and sure
        return won, proved

    def result(self, decision: Decision, *, ruled: bool = True) -> Result:
        """Unless it is `ruled`, it has no `ruling`."""
        start, finished = decision.start, decision.engine == "referee"
        win = decision.win if decision.verdict == "winnable" else None
        return Result(
            verdict=decision.verdict,
            engine=decision.engine,
            seconds=self.clock.elapsed,
            setup=win.setup if win else None,
            line=win.line if win else None,
            id=self.deal.id,
            redeal=() if finished else redeal_tasks(self.deal),
            depends_on_draw=not finished and (start or self.deal).draw_open,
            ruling=shown.ruling() if ruled and (shown := win or start) else None,
        )

    def referee(self, win: Win, start: Game | None, waived: Collection[Demand] = ()) -> Game:
        """The game that an engine's claim describes, played until the referee calls it won."""
        deal, played = (start.deal, start.played) if start else (self.deal, ())
        cards = [DECK[card] for card in win.cards]
        if tuple(cards[: len(played)]) != played[: len(cards)]:
            raise InternalFault("an engine's line departs from the cards played")
        try:
            if start and not start.draw_open and not start.blanks and not waived:
                game = start.copy()
                if deal.special.silent and not deal.roles:
                    game.setup = replace(game.setup, roles=silent_player(deal, game.communications))
            else:
                game = Game.opening(deal, claimed_setup(deal, self.problem, win), waived)
                game.play_all(played)
            game.play_all(cards[len(played) :])
            # An engine may see that nothing can go wrong before the referee does.
            while not (won := game.confirm_win()) and (legal := game.position.legal_moves()):
                if game.status != "open":
                    break
                game.play(legal[0])
            if deal.edition.task_cards and (setup := _with_predictions(game)):
                game, line = Game.opening(deal, setup, waived), game.played
                game.play_all(line)
                won = game.confirm_win()
        except IllegalPlay as objection:
            raise InternalFault(f"the referee refused an engine's line: {objection}") from objection
        if not won:
            raise InternalFault(f"an engine's line does not win: {game.ruling().reason}")
        return game


# A game's solver lives as long as the game, so that a bot's questions share one table.
_KEPT: WeakKeyDictionary[Game, Solver] = WeakKeyDictionary()


def as_deal(subject: Deal | Game) -> Deal:
    return subject.to_deal() if isinstance(subject, Game) else expect_deal(subject)


def solver_for(
    subject: Deal | Game, clock: Clock, engine: Engine = "auto", *, race: bool = True
) -> Solver:
    """One whose own question is about `subject` as it stands."""
    # What is left to choose or to chance depends on the cards played and shown, which a solver
    # takes from its deal.
    if (
        not isinstance(subject, Game)
        or subject.draw_open
        or subject.blanks
        or subject.deal.open_choices()
    ):
        return Solver(as_deal(subject), clock, engine, race=race)
    solver = _KEPT.get(subject)
    if solver is None or solver.engine != engine or solver.deal is not subject.deal:
        solver = _KEPT[subject] = Solver(subject.deal, engine=engine, race=race)
    solver.game, solver.clock = subject.copy(), clock
    return solver


def claimed_setup(deal: Deal, problem: Problem, win: Win) -> Setup:
    option = problem.options[win.option]
    tasks, handover = deal.tasks, option.handover or deal.setup.handover
    if tasks and (len(problem.options) > 1 or any(task.owner is None for task in tasks)):
        tasks = tuple(map(_taken, tasks, win.owners, option.tokens))
        handover = handover or deal.draft.implied_handover(win.owners)
    roles = deal.roles
    if deal.special.roles and not roles:
        roles = silent_player(deal, deal.communications) if tasks else tuple(win.owners)
    signal = None
    if win.step:
        signal = Signal("left" if win.step == 1 else "right", tuple(DECK[c] for c in win.passed))
    draws = tuple([DECK[card] for card in win.drawn])
    return Setup(tasks, roles=roles, distress=signal, draws=draws, handover=handover)


@lru_cache(maxsize=8192)  # a batch has the same few again and again
def _taken(task: Task, owner: int, token: str | None) -> Task:
    return Task(task.card, owner, token, id=task.id, prediction=task.prediction)


def _with_predictions(game: Game) -> Setup | None:
    """The set-up in which each open prediction is what its owner won, if there is one to fill."""
    if not game.position.over or not any(map(lacks_prediction, game.setup.tasks)):
        return None
    won = [trick.winner for trick in game.position.tricks]
    tasks = (
        replace(task, prediction=won.count(task.owner or 0)) if lacks_prediction(task) else task
        for task in game.setup.tasks
    )
    return replace(game.setup, tasks=tuple(tasks))
