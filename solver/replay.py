"""Turns an engine's claim into a set-up and a line that the referee has accepted."""

from collections.abc import Collection

from crew.model.cards import DECK
from crew.model.deal import Deal
from crew.model.errors import DealError, IllegalPlay, InternalFault
from crew.model.goals.allocation import implied_handover
from crew.model.goals.objectives import Demand
from crew.model.parts import Setup, Signal, Task
from crew.model.referee.judge import Referee, Ruling, check
from crew.model.referee.setup import silent_player
from crew.model.result import Line
from crew.solver.engines.problem import Problem, Win


def claimed_setup(deal: Deal, problem: Problem, win: Win) -> Setup:
    option = problem.options[win.option]
    tasks, handover = deal.tasks, option.handover
    if tasks and (option.shares or len(problem.options) > 1):
        tasks = tuple(map(Task, [task.card for task in tasks], win.owners, option.tokens))
        handover = handover or implied_handover(deal, win.owners)
    roles = deal.roles
    if deal.brief.roles and not roles:
        roles = silent_player(deal) if tasks else tuple(win.owners)
    signal = None
    if win.step:
        signal = Signal("left" if win.step == 1 else "right", tuple(DECK[c] for c in win.passed))
    draws = tuple([DECK[card] for card in win.drawn])
    return Setup(tasks, roles=roles, distress=signal, draws=draws, handover=handover)


def replay(
    deal: Deal, problem: Problem, win: Win, waived: Collection[Demand] = ()
) -> tuple[Setup, Line]:
    """Raises `InternalFault` unless the claim wins. The line ends where the referee stops it."""
    setup = claimed_setup(deal, problem, win)
    cards = [DECK[card] for card in win.cards]
    try:
        if any(ours != stated for ours, stated in zip(cards, deal.played, strict=False)):
            raise IllegalPlay("it departs from the cards played")
        referee = Referee(deal, setup, waived)
        referee.play_all([*cards, *deal.played[len(cards) :]])
        # An engine may see that nothing can go wrong before the referee does.
        while referee.status == "open" and (legal := referee.position.legal_moves()):
            referee.play_all(legal[:1])
    except IllegalPlay as objection:
        raise InternalFault(f"the referee refused an engine's line: {objection}") from objection
    if referee.status != "won":
        raise InternalFault(f"an engine's line does not win: {referee.ruling().reason}")
    return setup, tuple([trick.cards for trick in referee.position.tricks])


def standing(deal: Deal) -> Ruling:
    """Where the stated play has led. Raises `DealError` if it is illegal."""
    ruling = check(deal)
    if ruling.status == "illegal":
        where = f"trick {ruling.trick}" if ruling.trick else "the set-up"
        raise DealError(f"{where}: {ruling.reason}", ("played",))
    return ruling
