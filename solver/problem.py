"""What an engine is given, and what it gives back. A card is its index in the deck."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple, TypeAlias

from crew.model.cards import ALL_CARDS, BIT, INDEX, ROCKETS, CardSet, card_set
from crew.model.deal import Deal
from crew.model.game import Game
from crew.model.goals import crew_goals, duties, order_goals
from crew.model.missions.allocation import Share, any_split
from crew.model.missions.objectives import Demand, Goal, Way
from crew.model.missions.tokens import Tokens, token_layouts
from crew.model.setup import Handover, Signal


class Option(NamedTuple):
    """One family of set-ups."""

    owners: tuple[int, ...]  # for each duty, the seats that may take it
    shares: tuple[Share, ...]  # how many duties each seat may end with; empty: any
    goals: tuple[Goal, ...]  # what this layout of the tokens asks
    tokens: Tokens
    handover: Handover | None


class Problem(NamedTuple):
    """What all questions about a deal share. A win meets every duty and goal under one option."""

    held: tuple[CardSet, ...]
    leader: int
    tricks: int
    covers: tuple[tuple[int, int], ...]  # JARVIS's columns: face-up card, card under it
    duties: tuple[Goal, ...]  # goals with an owner: the tasks, or else the roles
    goals: tuple[Goal, ...]
    options: tuple[Option, ...]


class Question(NamedTuple):
    """Can the problem be won from these cards on, with these cards changing hands?"""

    played: tuple[int, ...] = ()  # they must be legal
    steps: tuple[int, ...] = ()  # the ways a distress signal may go, 1 for left; empty: no signal
    passable: tuple[CardSet, ...] = ()  # by seat, the cards that it may pass
    drawable: tuple[
        CardSet, ...
    ] = ()  # by seat, those that it may lose to the draw, if it has them
    owners: tuple[int, ...] = ()  # by duty, the seats to which it is confined; empty: any


class Win(NamedTuple):
    """An engine's claim, which the referee has yet to see."""

    option: int
    owners: list[int]  # by duty
    step: int
    passed: list[int]
    drawn: list[int]
    cards: list[int]


# A win, False for a proof that there is none, or None when a limit came first.
Outcome: TypeAlias = Win | Literal[False] | None


def compile_deal(deal: Deal, waived: Collection[Demand] = ()) -> Problem:
    """`deal` less the `waived` demands. A waived task still needs an owner."""
    families = deal.splits
    owned, goals = duties(deal, deal.tasks, any_split(families)), crew_goals(deal, deal.signal)
    if waived:
        goals = [goal for goal in goals if goal.demand not in waived]
        owned = [idle(duty) if duty.demand in waived else duty for duty in owned]
    layouts = [tuple([task.token for task in deal.tasks])]
    if deal.tokens_open:
        layouts = token_layouts(layouts[0], deal.special.token_change)
    orders = [(tokens, order_goals(deal, tokens, waived)) for tokens in layouts]
    options = [
        Option(family.owners, family.shares, order, tokens, family.handover)
        for family in families
        for tokens, order in orders
    ]
    covers = tuple([(INDEX[top], INDEX[under]) for top, under in deal.covers.items()])
    return Problem(
        deal.held, deal.commander, deal.tricks, covers, tuple(owned), tuple(goals), tuple(options)
    )


def firm_goals(problem: Problem) -> list[Goal]:
    """Those that bind under every option."""
    first, *others = problem.options
    shared = [goal for goal in first.goals if all(goal in option.goals for option in others)]
    return [*problem.duties, *problem.goals, *shared]


def idle(duty: Goal) -> Goal:
    """A duty for the same seats that asks nothing of them."""
    return Goal(tuple(dict.fromkeys(Way(way.seat, ()) for way in duty.ways)), duty.demand)


def stated_question(deal: Deal, game: Game | None = None) -> Question:
    """From the deal as stated, or a `game` of it. A signal that is only allowed is not given."""
    stated, played = (game.setup, game.played) if game else (deal, deal.played)
    steps: tuple[int, ...] = ()
    passable: tuple[CardSet, ...] = ()
    if isinstance(signal := stated.distress, Signal):
        steps, passable = (signal.step,), tuple([BIT[card] for card in signal.cards])
    drawable: tuple[CardSet, ...] = ()
    if stated.draws:
        drawable = tuple([BIT[card] for card in stated.draws])
    elif deal.special.draw:
        shown = [each.card for each in deal.communications if each.trick == 1]
        free = ALL_CARDS & ~card_set([*shown, *played])
        face_down = card_set(deal.covers.values())
        drawable = tuple(face_down if seat == deal.jarvis else free for seat in range(deal.seats))
    return Question(tuple([INDEX[card] for card in played]), steps, passable, drawable)


def with_signal(problem: Problem, question: Question) -> Question:
    """The same question, in which the crew must give a distress signal of its choice."""
    face_down = sum(1 << under for _, under in problem.covers)
    passable = tuple(hand & ~ROCKETS & ~face_down for hand in problem.held)
    return question._replace(steps=(1, -1), passable=passable)


def signals(deal: Deal, problem: Problem, question: Question) -> Iterator[tuple[Problem, Question]]:
    """`with_signal`. It takes three parts if mission 46's collector moves with a card passed."""
    card, question = deal.special.collector or "", with_signal(problem, question)
    if not deal.collector_open:
        yield problem, question
        return
    holder, passable = deal.holder(card), question.passable
    yield problem, question._replace(passable=tuple([cards & ~BIT[card] for cards in passable]))
    only = (*passable[:holder], BIT[card], *passable[holder + 1 :])
    kept = {goal.demand for goal in problem.goals}
    for signal in (Signal("left", (card,)), Signal("right", (card,))):
        if passable[holder] & BIT[card]:
            goals = tuple([goal for goal in crew_goals(deal, signal) if goal.demand in kept])
            yield (
                problem._replace(goals=goals),
                question._replace(steps=(signal.step,), passable=only),
            )
