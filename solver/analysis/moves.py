"""Which cards keep the mission winnable now?"""

from collections.abc import Sequence

from crew.model.answers import Moves, Verdict
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.errors import DealError, IllegalPlay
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
    if game.draw_open and game.position.taken:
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
    wins, turn = [known.win] if known.win else [], len(game.played)
    if known.win:
        verdicts[known.win.played[turn]] = "winnable"
    # A short turn for every card first, so that one hard card cannot use up the others' time.
    for effort in (FIRST_TURN, FULL):
        for card in [card for card in verdicts if verdicts[card] == "unknown"]:
            if _wins_as_well(game, card, wins):
                verdicts[card] = "winnable"
                continue
            after = game.copy()
            after.play(card)
            decision = solver.decide(after, effort=effort)
            verdicts[card] = decision.verdict
            wins += [decision.win] if decision.win else []
    found: dict[Verdict, list[Card]] = {"winnable": [], "unwinnable": [], "unknown": []}
    for card, verdict in verdicts.items():
        found[verdict].append(card)
    return found


def _wins_as_well(game: Game, card: Card, wins: Sequence[Game]) -> bool:
    """Whether a known win still passes the referee when `card` and a like one change places."""
    turn = len(game.played)
    lines = (win.played[turn:] for win in reversed(wins))
    line = next((line for line in lines if line[0][0] == card[0]), None)
    if line is None or game.draw_open:
        return False
    trial, swapped = game.copy(), {card: line[0], line[0]: card}
    try:
        trial.play_all([swapped.get(each, each) for each in line])
    except IllegalPlay:
        return False
    return trial.status == "won"
