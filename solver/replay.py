"""Turns an engine's claim into a set-up and a line that the referee has accepted."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from crew.model.answers import Line, Result
from crew.model.cards import DECK, Card
from crew.model.deal import Deal
from crew.model.errors import DealError, IllegalPlay, InternalFault
from crew.model.missions.allocation import implied_handover
from crew.model.missions.objectives import Demand
from crew.model.missions.task_cards import cards_by_id
from crew.model.position import Position
from crew.model.referee.judge import Referee, Ruling, check
from crew.model.referee.setup import silent_player, stated_setup
from crew.model.setup import Setup, Signal, Task
from crew.solver.clock import Clock
from crew.solver.problem import Wide, Win


def claimed_setup(deal: Deal, problem: Wide, win: Win) -> Setup:
    option = problem.options[win.option]
    tasks, handover = deal.tasks, option.handover
    if tasks and (len(problem.options) > 1 or any(task.owner is None for task in tasks)):
        tasks = tuple(
            Task(task.card, owner, token, id=task.id, prediction=task.prediction)
            for task, owner, token in zip(tasks, win.owners, option.tokens, strict=True)
        )
        handover = handover or implied_handover(deal, win.owners)
    roles = deal.roles
    if deal.brief.roles and not roles:
        roles = silent_player(deal) if tasks else tuple(win.owners)
    signal = None
    if win.step:
        signal = Signal("left" if win.step == 1 else "right", tuple(DECK[c] for c in win.passed))
    draws = tuple([DECK[card] for card in win.drawn])
    return Setup(tasks, roles=roles, distress=signal, draws=draws, handover=handover)


def _with_predictions(deal: Deal, setup: Setup, cards: Sequence[Card]) -> Setup:
    """An open prediction becomes the number of tricks that its owner wins in the line."""
    guessing = [t for t in setup.tasks if t.prediction is None and cards_by_id()[t.id].predicts]
    if not guessing:
        return setup
    position = Position(deal, setup)
    for card in cards:
        position.play(card)
    won = [trick.winner for trick in position.tricks]
    tasks = (
        replace(task, prediction=won.count(task.owner or 0)) if task in guessing else task
        for task in setup.tasks
    )
    return replace(setup, tasks=tuple(tasks))


def replay(
    deal: Deal, problem: Wide, win: Win, waived: Collection[Demand] = ()
) -> tuple[Setup, Line]:
    """Raises `InternalFault` unless the claim wins. The line ends where the referee stops it."""
    setup = claimed_setup(deal, problem, win)
    cards = [DECK[card] for card in win.cards]
    try:
        if any(ours != stated for ours, stated in zip(cards, deal.played, strict=False)):
            raise IllegalPlay("it departs from the cards played")
        if deal.game == "deep-sea" and len(cards) == deal.seats * deal.tricks:
            setup = _with_predictions(deal, setup, cards)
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


def finished_result(deal: Deal, clock: Clock) -> Result | None:
    """The referee's answer, if the cards played have already won or lost the mission."""
    ruling = standing(deal)
    if ruling.status == "open":
        return None
    won = ruling.status == "won"
    return Result(
        verdict="winnable" if won else "unwinnable",
        engine="referee",
        seconds=clock.elapsed,
        setup=stated_setup(deal) if won else None,
        line=tuple(trick.cards for trick in ruling.tricks) if won else None,
        id=deal.id,
    )
