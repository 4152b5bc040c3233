"""The things that objectives count, as one literal for each card or trick."""

from crew.model.cards import ALL_CARDS, CardSet
from crew.model.missions.objectives import NO_LIMIT, Captured, Count, Tricks
from crew.solver.encoding.formula import FALSE, TRUE, Lit
from crew.solver.encoding.play import PlayVariables


class Counts:
    def __init__(self, play: PlayVariables) -> None:
        self.play, self._formula = play, play.formula
        self._captures: dict[tuple[int, int], Lit] = {}
        self._passes: dict[Tricks, list[Lit]] = {}
        self._sums: dict[int, dict[int, Lit]] = {}

    def cards(self, cards: CardSet) -> list[int]:
        return [card for card in self.play.deck if cards >> card & 1]

    def literals(self, what: Count, tricks: int) -> list[Lit]:
        """The count after `tricks` tricks is the number of these that are true."""
        play = self.play
        if isinstance(what, Captured):
            cards = self.cards(what.cards)
            if tricks == play.problem.tricks:
                return [self._captured(what.seat, card) for card in cards]
            gone = play.gone[tricks]
            return [self._formula.all_of(self._captured(what.seat, c), gone[c]) for c in cards]
        if what not in self._passes:
            self._passes[what] = [
                self._passing(what, trick) if what.among >> trick & 1 else FALSE
                for trick in range(play.problem.tricks)
            ]
        return self._passes[what][:tricks]

    def _captured(self, seat: int, card: int) -> Lit:
        if (seat, card) not in self._captures:
            f, play = self._formula, self.play
            captured = f.new()
            f.add(-captured, play.gone[-1][card])
            for falls, wins in zip(play.falls, play.wins, strict=True):
                fell, won = falls[card], wins[seat]
                f.clauses += ((-fell, -won, captured), (-fell, won, -captured))
            for rival in play.seats:
                f.add(-captured, -self._captures.get((rival, card), FALSE))
            self._captures[seat, card] = captured
        return self._captures[seat, card]

    def _passing(self, test: Tricks, trick: int) -> Lit:
        f, play = self._formula, self.play
        falls, leads = play.falls[trick], play.leads[trick]
        checks = [
            self._seat_in(test.winners, play.wins[trick]),
            self._seat_in(test.leaders, leads),
            *[-falls[card] for card in self.cards(~test.only)],
            *[f.any_of([falls[card] for card in self.cards(cards)]) for cards in test.contains],
        ]
        if test.winning != ALL_CARDS:
            checks.append(f.any_of([play.best(trick, card) for card in self.cards(test.winning)]))
        if test.beaten != ALL_CARDS:
            beaten = [f.all_of(falls[c], -play.best(trick, c)) for c in self.cards(test.beaten)]
            checks.append(f.any_of(beaten))
        if test.until != ALL_CARDS:
            checks.append(f.any_of([-play.gone[trick][card] for card in self.cards(test.until)]))
        for cards, turn in ((test.led, 0), (test.closing, -1)):
            if cards != ALL_CARDS:
                played = self._plays_from(cards, trick)
                checks.append(f.any_of([f.all_of(leads[s], played[s + turn]) for s in play.seats]))
        for side in test.level[1:]:
            ours, theirs = self._plays_from(test.level[0], trick), self._plays_from(side, trick)
            for count in range(1, len(play.seats) + 1):
                a, b = f.at_least(ours, count), f.at_least(theirs, count)
                checks += [f.any_of([a, -b]), f.any_of([-a, b])]
        if test.least_sum or test.most_sum < NO_LIMIT:
            fits = f.new()
            for total, reached in self._sum(trick).items():
                f.add(-reached, fits if test.least_sum <= total <= test.most_sum else -fits)
            checks.append(fits)
        return f.all_of(*checks)

    def _seat_in(self, seats: int, literals: list[Lit]) -> Lit:
        chosen = [lit for seat, lit in enumerate(literals) if seats >> seat & 1]
        return TRUE if len(chosen) == len(literals) else self._formula.any_of(chosen)

    def _plays_from(self, cards: CardSet, trick: int) -> list[Lit]:
        return [
            self._formula.any_of([lit for card, lit in plays.items() if cards >> card & 1])
            for plays in self.play.plays[trick]
        ]

    def _sum(self, trick: int) -> dict[int, Lit]:
        """For each total, a literal that the trick's ranks force when they add up to it."""
        if trick not in self._sums:
            f, totals = self._formula, {0: TRUE}
            for plays in self.play.plays[trick]:
                longer: dict[int, Lit] = {}
                for total, reached in totals.items():
                    for card, lit in plays.items():
                        value = total + card % 9 + 1
                        if value not in longer:
                            longer[value] = f.new()
                        f.add(-reached, -lit, longer[value])
                totals = longer
            self._sums[trick] = totals
        return self._sums[trick]
