"""Which cards keep the mission winnable now?"""

from crew.model.answers import Moves, Verdict
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.game import Game, stated_game
from crew.solver.clock import Clock
from crew.solver.engines.choice import FIRST_TURN, FULL
from crew.solver.solver import Decision, Solver


def moves(deal: Deal, *, time_limit: float | None = 30) -> Moves:
    """Try every legal card after `deal.played`. `time_limit` is for all of them together.

    Raises `DealError` if the set-up is still open or the cards played are illegal.
    """
    solver = Solver(deal, Clock(time_limit))
    game = solver.game or stated_game(deal)
    ruling = game.ruling()
    if ruling.status != "open":
        return Moves(verdict=solver.decide(game).verdict, seat=None, ruling=ruling)
    if game.draw_open and game.position.tricks:
        raise DealError("trick 1 is over, so the deal must state the cards drawn", ("draws",))
    found = judge_cards(solver, game, solver.decide(game, effort=FIRST_TURN))
    winning, losing, unknown = found["winnable"], found["unwinnable"], found["unknown"]
    return Moves(
        verdict="winnable" if winning else "unknown" if unknown else "unwinnable",
        seat=game.position.seat,
        winning=tuple(winning),
        losing=tuple(losing),
        unknown=tuple(unknown),
        depends_on_draw=game.draw_open,
        ruling=ruling,
    )


def judge_cards(solver: Solver, game: Game, known: Decision) -> dict[Verdict, list[Card]]:
    """The legal cards by the verdict after each. `known` is the decision on `game` itself."""
    start: Verdict = "unwinnable" if known.verdict == "unwinnable" else "unknown"
    verdicts = dict.fromkeys(game.position.legal_moves(), start)
    if known.win:
        verdicts[known.win.played[len(game.played)]] = "winnable"
    # A short turn for every card first, so that one hard card cannot use up the others' time.
    for effort in (FIRST_TURN, FULL):
        for card in [card for card in verdicts if verdicts[card] == "unknown"]:
            after = game.copy()
            after.play(card)
            verdicts[card] = solver.decide(after, effort=effort).verdict
    found: dict[Verdict, list[Card]] = {"winnable": [], "unwinnable": [], "unknown": []}
    for card, verdict in verdicts.items():
        found[verdict].append(card)
    return found
