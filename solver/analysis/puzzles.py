"""Composed puzzles: positions of real missions in which few cards win, and natural play loses."""

from bisect import bisect_left
from dataclasses import replace
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias, get_args

from crew.model.cards import DECK, INDEX
from crew.model.deal import Deal
from crew.model.dealing import Dice, blind_draw, random_deal, random_setup
from crew.model.game import Game
from crew.model.missions.editions import DEFAULT, EDITIONS, GameName
from crew.model.missions.logbooks import missions
from crew.model.missions.objectives import ANY_SEAT
from crew.model.missions.special_rules import special_rule
from crew.model.missions.task_cards import lacks_prediction
from crew.model.picks import open_owners, stated_owners
from crew.solver.advice.playouts import Moment, practice_problem, rehearse
from crew.solver.advice.talk import talk_of
from crew.solver.engines.choice import Effort
from crew.solver.problem import Win, stated_question
from crew.solver.solver import Solver

Grade: TypeAlias = Literal["easy", "medium", "hard"]
GRADES = get_args(Grade)


class _Standard(NamedTuple):
    habits: range  # how many of `HABIT_GAMES` they win
    narrow: int  # the fewest moments of a winning line at which at most half of the cards win
    tricks: range  # that are left


STANDARDS = {
    "easy": _Standard(range(12, 31), 1, range(3, 7)),
    "medium": _Standard(range(3, 10), 2, range(4, 9)),
    "hard": _Standard(range(1), 4, range(6, 14)),
}
HABIT_GAMES, RANDOM_GAMES = 60, 150  # of the latter, none may be won
# At their best, the habits would win a position always or never, and so grade none.
HABIT_HEAT, RANDOM_HEAT = 1.6, 1e6
# A position that takes longer is passed over. In nodes, so that all machines pass over the same.
EFFORT = Effort(30_000)
SLIPS = 6  # that are looked at in one deal
TRIES = 3000


class _TooHard(Exception):
    """For the solver, within its effort."""


def random_puzzle(
    grade: Grade,
    *,
    seed: int,
    number: int = 0,
    game: GameName | None = None,
    mission: int | None = None,
    players: int | None = None,
    tries: int = TRIES,
) -> Deal | None:
    """Puzzle `number` of the series that `seed` names: a deal whose next card is the key.

    What is not given is picked at random; a `mission` alone is one of Planet Nine. It is None if so
    many `tries` give none, as an easy mission may. Raises `DealError` if there is no such deal.
    """
    if grade not in GRADES:
        raise ValueError(f"the grades are {', '.join(GRADES)}, not {grade!r}")
    dice = Dice("puzzle", grade, seed, number)
    box: GameName = game or (DEFAULT.name if mission else dice.pick([*EDITIONS.values()]).name)
    # Mission 12's draw would have to be told beforehand.
    pages = [page.number for page in missions(box) if not special_rule(page.special).draw]
    for _ in range(tries):
        deal = random_deal(
            players=players or dice.pick((3, 4, 4, 5)),
            seed=dice.below(1 << 40),
            game=box,
            mission=mission or dice.pick(pages),
        )
        try:
            if found := _Composer(_set_up(deal, dice), STANDARDS[grade]).puzzle(dice):
                return found
        except _TooHard:
            continue
    return None


def _set_up(deal: Deal, dice: Dice) -> Deal:
    deal = random_setup(deal, dice)
    tasks = [replace(t, prediction=dice.below(4)) if lacks_prediction(t) else t for t in deal.tasks]
    deal = replace(deal, tasks=tuple(tasks), id=None)
    deal = replace(deal, tokens="unchanged") if deal.special.token_change else deal
    return blind_draw(deal, dice) if deal.draw_open else deal


class _Composer:
    """The habits play until they slip. Where that position is no puzzle, they are put right."""

    def __init__(self, deal: Deal, standard: _Standard) -> None:
        self._deal, self._standard, self._solver = deal, standard, Solver(deal)
        self._start, self._problem = stated_question(deal), practice_problem(deal)
        self._owners = open_owners(deal, stated_owners(deal), 0)

    def puzzle(self, dice: Dice) -> Deal | None:
        played: tuple[int, ...] = ()
        if not self._win(played):
            return None
        for _ in range(SLIPS):
            won, natural = self._rehearse(played, HABIT_HEAT, 1, dice.below(1 << 40))
            if won:
                return None
            slip = bisect_left(
                range(len(natural)), True, key=lambda n: not self._win(played + natural[: n + 1])
            )
            played += natural[:slip]
            left = self._deal.tricks - len(played) // self._deal.seats
            if left < self._standard.tricks[0] or not (win := self._win(played)):
                return None
            if left in self._standard.tricks and self._is_puzzle(played, win):
                puzzle = replace(self._deal, played=tuple([DECK[card] for card in played]))
                return puzzle if Solver(puzzle).decide().verdict == "winnable" else None
            played = tuple(win.cards[: len(played) + 1])
        return None

    def _is_puzzle(self, played: tuple[int, ...], win: Win) -> bool:
        standard, game = self._standard, Game(self._deal)
        game.play_all([DECK[card] for card in played])
        if game.status != "open" or not self._few_win(game, 3):
            return False
        if self._rehearse(played, HABIT_HEAT, HABIT_GAMES)[0] not in standard.habits:
            return False
        narrow = 0
        for card in win.cards[len(played) :]:
            if narrow < standard.narrow and game.status == "open":
                narrow += self._few_win(game, 2)
                game.play(DECK[card])
        return (
            narrow == standard.narrow and not self._rehearse(played, RANDOM_HEAT, RANDOM_GAMES)[0]
        )

    def _few_win(self, game: Game, one_in: int) -> bool:
        """In a game that can be won."""
        played, legal = tuple([INDEX[card] for card in game.played]), game.legal_moves()
        most = len(legal) // one_in
        winning = (card for card in legal if self._win((*played, INDEX[card])))
        return most > 0 and next(islice(winning, most, None), None) is None

    def _win(self, played: tuple[int, ...]) -> Win | Literal[False]:
        if (outcome := self._solver.claim(self._start._replace(played=played), EFFORT)) is None:
            raise _TooHard
        return outcome

    def _rehearse(
        self, played: tuple[int, ...], heat: float, games: int, seed: int = 0
    ) -> tuple[int, tuple[int, ...]]:
        deal, question = self._deal, self._start._replace(played=played, owners=self._owners)
        moment = Moment(question, talk_of(deal, deal.commander), undecided=ANY_SEAT)
        return rehearse(self._problem, moment, heat, games, seed)
