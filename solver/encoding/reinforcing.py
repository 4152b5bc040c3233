"""Clauses that change no verdict, which an easy deal is quicker without and a hard one needs.

All follow from the rules of play alone, so the model still owes nothing to the kernel.
"""

from collections.abc import Iterable, Mapping
from itertools import chain, groupby, pairwise

from crew.model.cards import ALL_CARDS, CardSet, indices
from crew.model.missions.objectives import Captured
from crew.solver.encoding.counts import Counts
from crew.solver.encoding.formula import FALSE, Lit
from crew.solver.encoding.play import ROCKET, SUITS, PlayVariables, by_suit, suit_of


def count_suits(play: PlayVariables) -> None:
    """A long suit cannot be shed in time, whatever the order of its cards or of the tricks."""
    f, tricks = play.formula, play.problem.tricks
    rounds = [[led[suit] for led in play.led] for suit in SUITS]
    # When the lengths and the rounds are added up. The hard deals have three hands.
    moments = range(3, tricks - 3, 2) if len(play.seats) == 3 and not play.hands.drawing else ()
    for seat in play.seats:
        left: list[list[Lit]] = []  # by suit, in unary. JARVIS's lacks cards that turn up later.
        for trick in range(tricks):
            hand, face_down = play.hands.at(trick)[seat], play.face_down(trick, seat)
            shown = [
                [f.all_of(hand[c], -play.gone[trick][c], -face_down.get(c, FALSE)) for c in cards]
                for cards in by_suit(list(hand))
            ]
            if trick == 0 or (trick == 1 and play.hands.drawing):
                left = [f.tally(cards) for cards in shown]
            for suit, follows in enumerate(play.follows[trick][seat]):
                counted = left[suit][0] if left[suit] else FALSE
                f.add(-counted, *shown[suit])
                f.add(-counted, -play.led[trick][suit], follows)
                for lit in () if face_down else shown[suit]:
                    f.add(counted, -lit)
                left[suit] = [f.step(b, a, -follows) for a, b in pairwise([*left[suit], FALSE])]
                if not play.hands.drawing:
                    _follow_every_round(play, seat, suit, left[suit], rounds[suit][: trick + 1])
            if trick in moments and seat != play.hands.jarvis:
                held = play.problem.held[seat].bit_count() - trick - 1
                f.between([], [*chain(*left)], held, held)
    for trick in moments:
        led = [lit for each in rounds for lit in f.tally(each[: trick + 1])]
        f.between([], led, trick + 1, trick + 1)


def _follow_every_round(
    play: PlayVariables, seat: int, suit: int, left: list[Lit], rounds: list[Lit]
) -> None:
    dealt = sum(suit_of(card) == suit for card in indices(play.problem.held[seat]))
    most = min(len(left), dealt + bool(play.hands.steps))
    for kept, more in enumerate(left[:most]):
        play.formula.add(-more, -play.formula.at_least(rounds, most - kept))


def count_hands(counts: Counts) -> None:
    """Each trick has one winner, who captures one card of every hand."""
    play, f = counts.play, counts.play.formula
    if play.hands.drawing:
        return
    all_wins = []
    for taker in play.seats:
        wins = [trick[taker] for trick in play.wins]
        all_wins += wins
        captured = dict(
            zip(play.deck, counts.literals(Captured(taker, ALL_CARDS), len(wins)), strict=True)
        )
        for hand in play.hands.first:
            cards = [f.all_of(held, captured[card]) for card, held in hand.items()]
            f.ahead([], cards, wins, 0)
            f.ahead([], wins, cards, 0)
    f.between([], all_wins, play.problem.tricks, play.problem.tricks)


def sort_equals(play: PlayVariables, named: Iterable[CardSet], exempt: Mapping[int, Lit]) -> None:
    """Cards of one hand and suit that no `named` set tells apart play their roles in order.

    A higher card for a trick's winner, or a lower for one that is beaten, changes no winner and no
    count. So the beaten can be the lowest, then the discards, then the winners. Discards, and
    touching cards in one role, can also change places, so the lower falls first.
    A card is left out of this while its literal in `exempt` is true.
    """
    f, sets = play.formula, set(named)
    sets.update(1 << card for column in play.problem.covers for card in column)

    def kind(card: int) -> list[int]:
        return [suit_of(card), *[cards >> card & 1 for cards in sets]]

    for seat, hand in enumerate(play.problem.held):
        moves = (play.hands.passed[seat], play.hands.drawn[seat], exempt)
        for _, alike in groupby(sorted(indices(hand), key=kind), kind):
            equals = list(alike)
            roles = [(card, *_role(play, seat, card)) for card in equals if len(equals) > 1]
            for (low, low_wins, low_beaten), (high, high_wins, high_beaten) in pairwise(roles):
                moved = [move[card] for move in moves for card in (low, high) if card in move]
                f.add(-low_wins, high_wins, *moved)
                f.add(-high_beaten, low_beaten, *moved)
                apart = [low_beaten, high_wins]
                if play.deck.index(high) == play.deck.index(low) + 1:
                    apart = [f.all_of(low_beaten, -high_beaten), f.all_of(high_wins, -low_wins)]
                for before, after in pairwise(play.gone):
                    f.add(-after[high], before[low], *apart, *moved)


def _role(play: PlayVariables, seat: int, card: int) -> tuple[Lit, Lit]:
    """It wins its trick, and it is beaten there. A discard or a left-over card does neither."""
    f, suit = play.formula, suit_of(card)
    wins, beaten = f.row(2)
    f.clauses += ((-wins, -beaten), (-wins, play.gone[-1][card]), (-beaten, play.gone[-1][card]))
    for plays, winners, led in zip(play.plays, play.wins, play.led, strict=True):
        absent, won = -plays[seat].get(card, FALSE), winners[seat]
        discard = FALSE if suit == ROCKET else -led[suit]
        f.clauses += ((absent, -won, wins), (absent, won, -wins), (absent, won, discard, beaten))
        f.add(absent, -discard, -beaten)
    return wins, beaten
