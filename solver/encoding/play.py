"""The rules of play: which trick each card falls in, following suit, and who wins.

Writing and loading these clauses takes longer than solving most deals, so there are few, and they
go straight into the list.
"""

from collections.abc import Container, Sequence
from itertools import groupby

from crew.model.cards import indices
from crew.solver.encoding.formula import FALSE, TRUE, Formula, Lit
from crew.solver.encoding.hands import Hands, Holdings
from crew.solver.problem import Problem, Question

ROCKET = 4
SUITS = range(5)


def suit_of(card: int) -> int:
    return card // 9


def by_suit(cards: Sequence[int]) -> list[list[int]]:
    return [[card for card in cards if card // 9 == suit] for suit in SUITS]


class _Seating:
    """What is the same in every trick for which the cards lie as `hands`."""

    def __init__(self, hands: Holdings, deck: Sequence[int]) -> None:
        self.hands = hands
        self.suits = [by_suit(list(hand)) for hand in hands]
        self.sure = [all(held == TRUE for held in hand.values()) for hand in hands]
        holders = {c: [s for s, hand in enumerate(hands) if c in hand] for c in deck}
        # By suit, from the top: cards in a row that are one seat's, or one that may change hands.
        self.runs = [
            [
                [(card, holders[card]) for card in run]
                for _, run in groupby(
                    cards[::-1], lambda c: holders[c] + [c] * (len(holders[c]) > 1)
                )
            ]
            for cards in by_suit(deck)
        ]


class PlayVariables:
    """Every list here is indexed by trick first."""

    def __init__(self, formula: Formula, problem: Problem, question: Question) -> None:
        self.formula, self.problem = formula, problem
        self.seats = range(len(problem.held))
        self.deck = indices(sum(problem.held))
        self.hands = Hands(formula, problem, question)
        self.falls: list[dict[int, Lit]] = []  # by card: it is played in this trick
        self.plays: list[Holdings] = []  # by seat and card
        self.follows: list[list[list[Lit]]] = []  # by seat and suit: it plays a card of that
        self.led: list[list[Lit]] = []  # by suit
        self.wins: list[list[Lit]] = []  # by seat
        self.leads = [[TRUE if seat == problem.leader else FALSE for seat in self.seats]]
        self.gone = [dict.fromkeys(self.deck, FALSE)]  # by card: played before this trick
        seating = _Seating(self.hands.first, self.deck)
        for trick in range(problem.tricks):
            if trick == 1 and self.hands.drawing:
                seating = _Seating(self.hands.later, self.deck)
            self._add_trick(trick, seating)
        self._play_out_hands()
        for seat, drawn in enumerate(self.hands.drawn):
            formula.clauses += [(-self.plays[0][seat][card], -lit) for card, lit in drawn.items()]
        for index, card in enumerate(question.played):
            self.force([], index, card)

    def _add_trick(self, trick: int, seating: _Seating) -> None:
        f, before = self.formula, self.gone[trick]
        falls = dict(zip(self.deck, f.row(len(self.deck)), strict=True))
        gone = dict(zip(self.deck, f.row(len(self.deck)), strict=True)) if trick else falls
        for was, now, by in (
            zip(before.values(), falls.values(), gone.values(), strict=True) if trick else ()
        ):
            f.clauses += (by, -was), (by, -now), (-by, was, now), (-was, -now)
        self.falls.append(falls)
        self.gone.append(gone)
        self.plays.append(
            [
                {c: falls[c] if sure else f.all_of(falls[c], held) for c, held in hand.items()}
                for hand, sure in zip(seating.hands, seating.sure, strict=True)
            ]
        )
        self.led.append(f.choice(len(SUITS)))
        self.wins.append(f.choice(len(self.seats)))
        self.follows.append([self._add_turn(trick, seat, seating) for seat in self.seats])
        self._add_winner(trick, seating)
        self.leads.append(self.wins[trick])

    def face_down(self, trick: int, seat: int) -> dict[int, Lit]:
        return self.hands.face_down(trick, self.gone[trick]) if seat == self.hands.jarvis else {}

    def _add_turn(self, trick: int, seat: int, seating: _Seating) -> list[Lit]:
        f, plays, before = self.formula, self.plays[trick][seat], self.gone[trick]
        add, hand, face_down = f.clauses.append, seating.hands[seat], self.face_down(trick, seat)
        leads, loses = self.leads[trick][seat], -self.wins[trick][seat]
        plain, suits = seating.sure[seat] and not face_down, []
        for suit, cards, led in zip(SUITS, seating.suits[seat], self.led[trick], strict=True):
            if len(cards) > 1:
                follows, own = f.new(), [plays[card] for card in cards]
                f.exactly_one([-follows, *own])
            else:
                follows = plays[cards[0]] if cards else FALSE
            suits.append(follows)
            add((-leads, follows, -led))
            if cards and suit != ROCKET:
                add((loses, -follows, led))
            for card in cards:
                if plain:
                    add((-led, before[card], follows))
                    continue
                add((-led, before[card], follows, -hand[card], face_down.get(card, FALSE)))
                if card in face_down:
                    add((-plays[card], -face_down[card]))
        f.exactly_one(suits)
        return suits

    def _add_winner(self, trick: int, seating: _Seating) -> None:
        """No card beats the winner's, which is a rocket or of the suit led."""
        f, falls, plays, wins = self.formula, self.falls[trick], self.plays[trick], self.wins[trick]
        add, trumped = f.clauses.append, FALSE
        for suit in reversed(SUITS):
            beaten, runs = trumped, seating.runs[suit]  # true if a rocket or a higher card falls
            for run in runs:
                for card, holders in run if beaten != FALSE else ():
                    for seat in holders:
                        add((-wins[seat], -plays[seat][card], -beaten))
                if run is runs[-1] and suit != ROCKET:
                    break
                lower = f.new()
                if beaten != FALSE:
                    add((lower, -beaten))
                for card, _ in run:
                    add((lower, -falls[card]))
                beaten = lower
            if suit == ROCKET:
                trumped = beaten

    def best(self, trick: int, card: int) -> Lit:
        """The card wins the trick."""
        f, turns = self.formula, zip(self.plays[trick], self.wins[trick], strict=True)
        return f.any_of([f.all_of(plays[card], wins) for plays, wins in turns if card in plays])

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

    def line(self, true: Container[Lit]) -> list[int]:
        """The cards in the order played, given the literals that hold."""
        cards, leader = [], self.problem.leader
        for plays, wins in zip(self.plays, self.wins, strict=True):
            for turn in self.seats:
                hand = plays[(leader + turn) % len(self.seats)]
                cards += [card for card, lit in hand.items() if lit in true]
            leader = next(seat for seat in self.seats if wins[seat] in true)
        return cards
