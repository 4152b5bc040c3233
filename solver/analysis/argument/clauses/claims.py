"""What a step concludes or supposes, and the words that lead from one step to the next.

The prover holds each conclusion to its premises. The checks here are for who holds what.
"""

from crew.solver.analysis.argument.clauses.base import Cards, Kinds, Means, Numbers, Seats, Suits
from crew.solver.analysis.argument.clauses.supposed import Opening
from crew.solver.analysis.argument.clauses.table import Lasting, Said
from crew.solver.analysis.argument.view import View


class Claim(Said):
    """Half a sentence, for `So`, `Suppose` or `Recall`. Its `cards` are still to be won."""

    def holds(self, view: View) -> bool:
        return not getattr(self, "cards", 0) & ~view.unplayed


class So(Said, cost=5):
    claim: Claim

    def holds(self, view: View) -> bool:
        return True


class Recall(Lasting, cost=2):
    claim: Claim

    def holds(self, view: View) -> bool:
        return True


class Suppose(Opening, cost=10):
    claim: Claim


class Supposed(Recall, cost=16):
    """The case that is being told."""


class TrickOf(Claim, cost=6):
    """The trick of a card, or that of a number."""

    cards: Cards
    number: Numbers = 0


class LookAt(Opening, cost=9):
    trick: TrickOf


class OfHand(Claim):
    """A claim about cards of one hand, and a trick."""

    who: Seats
    cards: Cards
    trick: TrickOf

    def holds(self, view: View) -> bool:
        return view.has(self.who, self.cards)


class RidBefore(OfHand, cost=25):
    """All of them fall in earlier tricks."""


class NotRidBefore(OfHand, cost=30):
    """Any one of them."""


class PlayBy(OfHand, cost=27):
    now: bool  # it is the very next trick


class NotPlayedBy(OfHand, cost=21):
    """It falls in a later trick."""


class KeepUntil(OfHand, cost=19):
    """It falls in that trick at the earliest."""


class NotKeptUntil(OfHand, cost=16):
    """It falls in an earlier trick."""


class Before(Claim, cost=24):
    cards: Cards
    later: Cards


class Circle(Claim, cost=48):
    cards: Cards
    other: Cards
    strict: bool


class Apart(Claim, cost=52):
    cards: Cards


class LeftOver(Claim, cost=35):
    cards: Cards

    def holds(self, view: View) -> bool:
        return super().holds(view) and any(map(view.has_spare, view.seats))


class CannotWin(Claim, cost=14, listed="cards"):
    """Any of `cards`, in any of `tricks`, with any of `means`. Each may be left open."""

    who: Seats
    cards: Cards = 0
    tricks: Numbers = 0
    means: Means = 0


class WinsNothing(Claim, cost=30):
    who: Seats
    means: Means
    again: bool


class NoWinBefore(Claim, cost=39):
    who: Seats
    cards: Cards
    after: Numbers = 0


class CannotWinTrick(Claim, cost=19, listed="cards"):
    cards: Cards
    tricks: Numbers = 0


class NoSuchTrick(Claim, cost=42, listed="cards"):
    """As the demand before it asks for; or none that one of `cards` wins."""

    cards: Cards = 0


class WinsAll(Claim, cost=30):
    who: Seats
    again: bool


class BoundToWin(Claim, cost=25):
    cards: Cards


class BoundToTake(Claim, cost=17):
    who: Seats
    cards: Cards


class LostIn(Claim, cost=35):
    trick: TrickOf


class LosesLead(Claim, cost=48):
    who: Seats


class KeepsLead(Claim, cost=44):
    who: Seats


class WinsTheRest(Claim, cost=46):
    who: Seats
    cards: Cards


class MustWin(Claim, cost=10, listed="cards"):
    who: Seats
    cards: Cards


class EachWins(Claim, cost=22):
    cards: Cards


class MustFallIn(Claim, cost=19):
    cards: Cards
    tricks: Numbers


class MustWinTricks(Claim, cost=10):
    who: Seats
    tricks: Numbers


class MustWinOne(Claim, cost=17):
    who: Seats
    tricks: Numbers


class MayNotWin(Claim, cost=18):
    who: Seats
    tricks: Numbers


class MayWinOnlyWith(Claim, cost=26):
    who: Seats
    cards: Cards


class MayNotTake(Claim, cost=22):
    who: Seats
    kinds: Kinds
    tricks: Numbers


class WinsOnlyWith(Claim, cost=20, listed="cards"):
    who: Seats
    cards: Cards
    means: Cards


class FewWinners(Lasting, cost=64):
    who: Seats
    tricks: int
    count: int

    def holds(self, view: View) -> bool:
        return self.tricks > self.count


class FewLeads(Lasting, cost=56):
    count: int
    left: int

    def holds(self, view: View) -> bool:
        return self.count < self.left == view.later.bit_count()


class Bounded(Claim):
    """What a count can come to."""


class TrickCount(Bounded, cost=32):
    """What a player "must" win at least, or "may" or "can" win at most, of the tricks ahead."""

    who: Seats
    mood: str
    count: int
    again: bool


class FewTricks(Bounded, cost=40):
    """Of those that the demand before it counts."""

    count: int


class FewCards(Bounded, cost=24):
    who: Seats
    count: int
    kinds: Kinds


class OnlyCards(Bounded, cost=24):
    who: Seats
    kinds: Kinds
    cards: Cards


class OnlyWith(Bounded, cost=42):
    """The tricks that the demand before it counts."""

    cards: Cards


class SureRockets(Claim, cost=40):
    """So many of the `cards` win their tricks."""

    who: Seats
    count: int
    cards: Cards


class NeedsTricks(Claim, cost=23):
    who: Seats
    count: int
    cards: Cards


class Crowded(Lasting, cost=56):
    count: int
    left: int

    def holds(self, view: View) -> bool:
        return self.count > self.left == view.ahead.bit_count()


class Takes(Claim, cost=16, listed="who"):
    """The task, or the "role", that the demand before it is about. Mission 50 has two roles."""

    who: Seats
    what: str

    def surcharge(self) -> int:
        return 12 * (self.what == "first") + 5 * (self.what == "last")


class RuleIsAbout(Claim, cost=28):
    who: Seats
    rival: Seats


class GoesFor(Claim, cost=14):
    who: Seats
    kinds: Kinds


class WinsTricks(Claim, cost=6):
    who: Seats
    tricks: Numbers


class TheOneToWin(Claim, cost=21):
    cards: Cards


class FallsBefore(Claim, cost=18):
    cards: Cards
    later: Cards


class LedIn(Claim, cost=15):
    trick: TrickOf
    suits: Suits
    yes: bool = True


class WonBy(Claim, cost=14):
    trick: TrickOf
    cards: Cards
    yes: bool = True


class Remark(Said):
    """It sums up the steps before it, and says nothing new of the cards."""

    def holds(self, view: View) -> bool:
        return True


class NoOtherCard(Remark, cost=32):
    """For a count that only just fits."""


class Counted(Remark, cost=44):
    """The tricks so far that pass the test of the demand before it."""

    count: int

    def holds(self, view: View) -> bool:
        return self.count <= view.sheet.number


class Missed(Remark, cost=56):
    """After a demand that the tricks played have broken."""


class TooLate(Remark, cost=27):
    """After a card that is needed, and that another has won."""


class TooFew(Remark, cost=19):
    """After the most that a count can come to."""


class Impossible(Remark, cost=21):
    """After a circle of orders, or demands that clash as they stand."""


class Denied(Remark, cost=28):
    """After a demand that the steps before have ruled out."""


class RuledOut(Remark, cost=26):
    who: Seats


class Remains(Remark, cost=21):
    """After the steps above, or the tricks `played`."""

    claim: Claim
    played: bool = False


class NoCaseLeft(Remark, cost=28):
    """Of the "owners", those for the "last" trick, the "ways", those "unbroken", or the "cases"."""

    of: str

    def surcharge(self) -> int:
        return {"last": 22, "unbroken": 32, "ways": 6}.get(self.of, 0)
