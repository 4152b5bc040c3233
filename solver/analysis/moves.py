"""Which cards keep the mission winnable now?"""

from crew.model.answers import Fillings, Verdict
from crew.model.cards import BIT, ROCKETS, SUIT, Card
from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.game import Game, stated_game
from crew.model.record import DRAWS
from crew.model.translating import with_lang
from crew.solver.analysis.answers import Moves
from crew.solver.clock import TIME_LIMIT, Clock
from crew.solver.engines.choice import FIRST_TURN, FULL, Effort
from crew.solver.solver import Decision, Solver, solver_for


@with_lang
def moves(
    deal: Deal | Game, *, time_limit: float | None = TIME_LIMIT, lang: str | None = None
) -> Moves:
    """Try every legal card after those played. `time_limit` is for all of them together.

    Raises `DealError` if the set-up is still open or the cards played are illegal. In a game, the
    cards are judged as `play` takes them: without a signal or hand-over that is still allowed.
    """
    if isinstance(deal, Game) and deal.legal_moves() and deal.deal.open_choices():
        from crew.model.choosing import under_way

        deal = under_way(deal.to_deal())
    solver = solver_for(deal, Clock(time_limit))
    game = solver.game or stated_game(solver.deal)
    ruling = game.ruling()
    wins_if = _fillings(solver)
    if ruling.seat is None:
        return Moves(verdict=solver.decide(game).verdict, seat=None, wins_if=wins_if, ruling=ruling)
    if game.draw_open and game.position.taken:
        raise DealError(DRAWS, ("draws",))
    found = judge_cards(solver, game, solver.decide(game, effort=FIRST_TURN))
    winning, losing, unknown = found["winnable"], found["unwinnable"], found["unknown"]
    return Moves(
        verdict="winnable" if winning else "unknown" if unknown else "unwinnable",
        seat=game.position.seat,
        winning=tuple(winning),
        losing=tuple(losing),
        unknown=tuple(unknown),
        depends_on_draw=game.draw_open,
        wins_if=wins_if,
        ruling=ruling,
    )


def _fillings(solver: Solver) -> Fillings:
    if not solver.deal.unstated:
        return ()
    from crew.solver.odds import winning_fillings

    return winning_fillings(solver.deal, solver.clock)


def judge_cards(
    solver: Solver, game: Game, known: Decision, most: Effort = FULL
) -> dict[Verdict, list[Card]]:
    """The legal cards by the verdict after each. `known` is the decision on `game` itself."""
    start: Verdict = "unwinnable" if known.verdict == "unwinnable" else "unknown"
    verdicts, turn = dict.fromkeys(game.position.legal_moves(), start), len(game.played)

    def learn(win: Game) -> None:
        card = win.played[turn]
        verdicts[card] = "winnable"
        for other, verdict in verdicts.items():
            if (
                verdict == "unknown"
                and other[0] == card[0]
                and _exchangeable(game, win, card, other)
            ):
                verdicts[other] = "winnable"

    if known.win and known.verdict == "winnable":
        learn(known.win)
    # A short turn for every card first, so that one hard card cannot use up the others' time.
    for effort in (FIRST_TURN, most):
        for card, verdict in verdicts.items():
            if verdict == "unknown":
                after = game.copy()
                after.play(card)
                decision = solver.decide(after, effort=effort)
                verdicts[card] = decision.verdict
                if decision.win and decision.verdict == "winnable":
                    learn(decision.win)
    found: dict[Verdict, list[Card]] = {"winnable": [], "unwinnable": [], "unknown": []}
    for card, verdict in verdicts.items():
        found[verdict].append(card)
    return found


def _exchangeable(game: Game, win: Game, card: Card, other: Card) -> bool:
    """Whether `win` is also a win with two cards of one suit and hand in each other's place.

    Every play stays legal, unless one of them covers a card or changes hands. If every trick
    also keeps its winner, a goal that does not tell the two apart sees the same game.
    """
    deal, position, pair = game.deal, game.position, BIT[card] | BIT[other]
    if deal.special.draw and not position.taken:
        return False
    columns = position.columns if position.seat == deal.jarvis else ()
    if any(under and top in (card, other) for top, under in columns):
        return False
    for leader, order, winner, cards in win.position.taken[len(position.taken) :]:
        if cards & pair:
            best, rivals = BIT[order[winner - leader]], SUIT[order[0][0]] | ROCKETS
            if ((cards ^ pair) & rivals).bit_length() != (
                best ^ pair * bool(best & pair)
            ).bit_length():
                return False
    return not game.tells_apart(pair)
