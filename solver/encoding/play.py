"""The rules of play: which trick each card falls in, following suit, and who wins."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from crew.model.cards import CardSet, indices
from crew.solver.encoding.formula import FALSE, TRUE, Formula, Lit
from crew.solver.encoding.hands import Hands
from crew.solver.problem import Problem, Question

ROCKET = 4
SUITS = range(5)


def suit_of(card: int) -> int:
    return card // 9


class PlayVariables:
    """Every list here is indexed by trick first."""

    def __init__(self, formula: Formula, problem: Problem, question: Question) -> None:
        self.formula, self.problem = formula, problem
        self.seats = range(len(problem.held))
        self.deck = indices(sum(problem.held))
        self.hands = Hands(formula, problem, question)
        self.falls: list[dict[int, Lit]] = []  # by card: it is played in this trick
        self.plays: list[list[dict[int, Lit]]] = []  # by seat and card
        self.best: list[dict[int, Lit]] = []  # by card: it wins this trick
        self.wins: list[list[Lit]] = []  # by seat
        self.leads = [[TRUE if seat == problem.leader else FALSE for seat in self.seats]]
        self.gone = [dict.fromkeys(self.deck, FALSE)]  # by card: played before this trick
        self._left: list[list[list[Lit]]] = [[] for _ in self.seats]  # the suit counters
        for trick in range(problem.tricks):
            self._add_trick(trick)
        self._play_out_hands()
        for index, card in enumerate(question.played):
            self.force([], index, card)

    def _add_trick(self, trick: int) -> None:
        f, before = self.formula, self.gone[trick]
        falls = dict(zip(self.deck, f.row(len(self.deck)), strict=True))
        gone = dict(zip(self.deck, f.row(len(self.deck)), strict=True)) if trick else falls
        if trick:
            for card, now in falls.items():
                was, by = before[card], gone[card]
                f.clauses += ((by, -was), (by, -now), (-by, was, now), (-was, -now))
        self.falls.append(falls)
        self.gone.append(gone)

        plays = [
            {card: falls[card] if held == TRUE else f.all_of(falls[card], held) for card, held in h}
            for h in map(dict.items, self.hands.at(trick))
        ]
        self.plays.append(plays)
        led = f.choice(len(SUITS))
        face_down = self.hands.face_down(trick, before)
        for seat in self.seats:
            self._add_turn(trick, seat, led, face_down if seat == self.hands.jarvis else {})
        self._add_winner(trick, led)

    def _add_turn(self, trick: int, seat: int, led: list[Lit], face_down: dict[int, Lit]) -> None:
        f, plays, before = self.formula, self.plays[trick][seat], self.gone[trick]
        hand = self.hands.at(trick)[seat]
        for card, lit in plays.items():
            if card in face_down:
                f.add(-lit, -face_down[card])
            if not trick and card in self.hands.drawn[seat]:
                f.add(-lit, -self.hands.drawn[seat][card])

        restart = trick == 0 or (trick == 1 and self.hands.drawing)
        suits, counters = [], []
        for suit in SUITS:
            cards = [card for card in hand if suit_of(card) == suit]
            shown = [f.all_of(hand[c], -before[c], -face_down.get(c, FALSE)) for c in cards]
            f.at_most_one([plays[card] for card in cards])
            follows = f.any_of([plays[card] for card in cards])
            suits.append(follows)
            f.add(-self.leads[trick][seat], -follows, led[suit])
            f.add(-self.leads[trick][seat], follows, -led[suit])

            # The counter lets the solver see that a long suit cannot be shed in time, without
            # trying every order of its cards. JARVIS's ignores cards that turn up later.
            left = f.tally(shown) if restart else self._left[seat][suit]
            has_suit = f.any_of(shown)
            counted = left[0] if left else FALSE
            f.add(-counted, has_suit)
            if not face_down:
                f.add(counted, -has_suit)
            f.add(-led[suit], -has_suit, follows)
            counters.append([f.step(b, a, -follows) for a, b in pairwise([*left, FALSE])])
        self._left[seat] = counters
        f.exactly_one(suits)

    def _add_winner(self, trick: int, led: list[Lit]) -> None:
        f, falls = self.formula, self.falls[trick]
        best: dict[int, Lit] = {}
        trumped = FALSE
        for suit in reversed(SUITS):
            # True once this card cannot win: its suit does not count, or a higher card fell.
            beaten = FALSE if suit == ROCKET else f.any_of([-led[suit], trumped])
            for card in reversed([card for card in self.deck if suit_of(card) == suit]):
                top, lower, now = f.new(), f.new(), falls[card]
                f.clauses += ((-top, now), (-top, -beaten), (top, -now, beaten))
                f.clauses += ((lower, -now), (lower, -beaten), (-lower, now, beaten))
                best[card], beaten = top, lower
            if suit == ROCKET:
                trumped = beaten
        wins = f.choice(len(self.seats))
        for seat, hand in enumerate(self.hands.at(trick)):
            f.clauses += [(-best[card], -held, wins[seat]) for card, held in hand.items()]
            f.add(-wins[seat], *[best[card] for card in hand])
        self.best.append(best)
        self.wins.append(wins)
        self.leads.append(wins)

    def _play_out_hands(self) -> None:
        """Implied by one card a trick, but only through a pigeonhole argument."""
        f, gone = self.formula, self.gone[-1]
        for dealt, hand in zip(self.problem.held, self.hands.later, strict=True):
            if dealt.bit_count() == self.problem.tricks:
                for card, held in hand.items():
                    f.add(-held, gone[card])
            else:
                f.exactly_one([f.all_of(held, -gone[card]) for card, held in hand.items()])

    def force(self, guard: Sequence[Lit], index: int, card: int) -> None:
        """`card` is number `index` of the line."""
        trick, turn = divmod(index, len(self.seats))
        self.formula.require(guard, self.falls[trick][card])
        for seat in self.seats:
            holds = self.hands.at(trick)[(seat + turn) % len(self.seats)].get(card, FALSE)
            self.formula.require(guard, -self.leads[trick][seat], holds)

    def break_symmetry(self, named: Iterable[CardSet], exempt: Mapping[int, Lit]) -> None:
        """Touching cards of one hand that no `named` set tells apart fall lowest first.

        Exchanging two such cards throughout a line changes no trick's winner and no count.
        A card is left out of this while its literal in `exempt` is true.
        """
        problem, sets = self.problem, set(named)
        sets.update(1 << card for column in problem.covers for card in column)
        for low, high in pairwise(self.deck):
            pair = 1 << low | 1 << high
            if suit_of(low) != suit_of(high) or any(s & pair not in (0, pair) for s in sets):
                continue
            for seat, hand in enumerate(problem.held):
                if hand & pair == pair:
                    moves = (self.hands.passed[seat], self.hands.drawn[seat])
                    moved = [move.get(card, FALSE) for move in moves for card in (low, high)]
                    moved += [exempt[card] for card in (low, high) if card in exempt]
                    for before, after in pairwise(self.gone):
                        self.formula.add(-after[high], before[low], *moved)

    def line(self, true: Sequence[bool]) -> list[int]:
        """The cards in the order played, given the value of every variable."""
        cards, leader = [], self.problem.leader
        for plays, wins in zip(self.plays, self.wins, strict=True):
            for turn in self.seats:
                hand = plays[(leader + turn) % len(self.seats)]
                cards += [card for card, lit in hand.items() if is_true(true, lit)]
            leader = next(seat for seat in self.seats if is_true(true, wins[seat]))
        return cards


def is_true(true: Sequence[bool], lit: Lit) -> bool:
    return true[abs(lit)] == (lit > 0)
