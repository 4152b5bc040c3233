"""Short proofs that a player can check at the table. Each sentence states a computed fact."""

from collections.abc import Collection, Sequence

from crew.model.cards import ALL_CARDS, BIT, ROCKETS, SUIT_NAMES, SUITS, Card, cards_in
from crew.model.deal import Deal
from crew.model.english import count_of, listing
from crew.model.game import Game
from crew.model.missions.objectives import (
    Between,
    Captured,
    Demand,
    Goal,
    Objective,
    Order,
    Tricks,
    Way,
)
from crew.model.position import Position
from crew.solver.problem import compile_deal


def find_argument(deal: Deal, waived: Collection[Demand] = ()) -> list[str]:
    """Sentences that prove the deal lost without the `waived` demands; none if it is not simple."""
    problem = compile_deal(deal, waived)
    # What only one layout of the tokens asks proves nothing about the others.
    first, *others = problem.options
    ordering = first.goals if all(option.goals == first.goals for option in others) else ()
    goals = [*problem.duties, *problem.goals, *ordering]
    table = _Table(deal, goals)
    for goal in goals:
        objections = [table.objection(way) for way in goal.ways]
        if all(objections):
            # Several ways can fall to the same objection.
            return [s for sentences in dict.fromkeys(map(tuple, objections)) for s in sentences]
    return []


class _Table:
    """The hands after the last finished trick, and what the goals with one way force."""

    def __init__(self, deal: Deal, goals: Sequence[Goal]) -> None:
        self.deal, self.rocket = deal, deal.edition.rocket
        position = Game(deal).position if deal.played else Position(deal)
        while position.trick:
            position.take_back()
        self.hands = [position.hand(seat) for seat in range(deal.seats)]
        self.begun = bool(position.tricks)
        self.drawing = deal.special.draw and not (self.begun and deal.draws)
        self.settled = not (self.drawing or deal.distress is True or position.face_down)
        firm = [o for goal in goals if len(goal.ways) == 1 for o in goal.ways[0].objectives]
        self.takers = {card: seat for o in firm for seat, card in _captures(o)}
        self.orders = [objective for objective in firm if isinstance(objective, Order)]

    def objection(self, way: Way) -> list[str]:
        for objective in way.objectives:
            found = self._too_many_rockets(objective)
            if self.settled:
                found = found or self._too_few_winners(objective)
                for seat, card in _captures(objective):
                    found = found or self._out_of_reach(seat, card)
            if found:
                return found
        return []

    def _holder(self, card: Card) -> int | None:
        return next((seat for seat, hand in enumerate(self.hands) if card in hand), None)

    def _suit(self, seat: int, suit: str) -> list[Card]:
        return [card for card in self.hands[seat] if card[0] == suit]

    def _too_many_rockets(self, objective: Objective) -> list[str]:
        """Rockets are never passed, so this holds with a distress signal too."""
        if self.drawing or not isinstance(objective, Between):
            return []
        what = objective.what
        if not isinstance(what, Tricks) or what.winners.bit_count() != 1:
            return []
        if what._replace(winning=ALL_CARDS) != Tricks(what.winners) or ROCKETS & ~what.winning:
            return []
        seat = what.winners.bit_length() - 1
        own, name = self._suit(seat, "R"), self.deal.name(seat)
        spare = len(self.deal.hands[seat]) - self.deal.tricks
        rivals = [c for hand in self.hands for c in hand if c[0] == "R" and c not in own]
        for start, lowest in enumerate(own):
            higher = sorted(card for card in rivals if card > lowest)
            sure = len(own[start:]) - len(higher) - spare
            if sure > objective.high:
                kept = "can leave only one card unplayed" if spare else "must play every card"
                cover = f"only {listing(higher)}" if higher else f"no {self.rocket}"
                return [
                    f"{name} holds {listing(own[start:])} and {kept}. The others have {cover} "
                    f"above {lowest}, so {name} wins at least {count_of(sure, 'trick')} "
                    f"with a {self.rocket}."
                ]
        return []

    def _too_few_winners(self, objective: Objective) -> list[str]:
        if self.begun or not isinstance(objective, Between):
            return []
        what = objective.what
        if not isinstance(what, Tricks) or what.winning & ROCKETS:
            return []
        cards = cards_in(what.winning & self.deal.deck)
        hopeless = [
            f"{card} cannot win a trick. {reason}"
            for card in cards
            if (reason := self._blocked(self.deal.holder(card), card, [card], {}))
        ]
        return hopeless if len(cards) - len(hopeless) < objective.low else []

    def _out_of_reach(self, seat: int, card: Card) -> list[str]:
        holder = self._holder(card)
        if holder is None or card[0] == "R":
            return []
        later = {c for o in self.orders if o.first & BIT[card] for c in cards_in(o.then)}
        kept = [card, *sorted(c for c in later - {card} if self._holder(c) is not None)]
        foreign = {other: taker for other, taker in self.takers.items() if taker != seat}
        # The argument with the fewest premises is the easiest to check.
        for frozen, barred in (([card], {}), ([card], foreign), (kept, foreign)):
            if holder == seat:
                reason = self._blocked(seat, card, frozen, barred)
                opening = f"{self.deal.name(seat)} holds {card}, so {card} must win its own trick."
                found = [opening, reason] if reason else []
            else:
                found = self._no_way_across(seat, holder, card, frozen, barred)
            if found:
                wait = [f"{listing(frozen[1:])} may not fall before {card}."] if frozen[1:] else []
                return [found[0], *wait, *found[1:]]
        return []

    def _blocked(self, seat: int, card: Card, frozen: list[Card], barred: dict[Card, int]) -> str:
        """Why some other seat must spoil any trick that `card` would win."""
        colour = SUIT_NAMES[card[0]]
        for other in range(self.deal.seats):
            held = self._suit(other, card[0])
            lower = [c for c in held if c < card]
            if other == seat or not held or any(c not in barred for c in lower):
                continue
            if stuck := self._stuck(other, card[0], frozen):
                what = f"no {colour} below {card}"
                if lower:
                    what += f" but {listing(lower)}, which another player must win"
                return f"{self.deal.name(other)} has {what}, and {stuck}."
        return ""

    def _no_way_across(
        self, seat: int, holder: int, card: Card, frozen: list[Card], barred: dict[Card, int]
    ) -> list[str]:
        """Another's card is won by a higher one, by a rocket, or as a discard."""
        name, giver, colour = self.deal.name(seat), self.deal.name(holder), SUIT_NAMES[card[0]]
        higher = [c for c in self._suit(seat, card[0]) if c > card]
        if any(c not in barred for c in higher) or self._discards(holder, card[0], []):
            return []
        no_trump = f"{name} has no {self.rocket}."
        if self._suit(seat, "R"):
            stuck = self._stuck(seat, card[0], frozen)
            if not stuck:
                return []
            no_trump = f"{name} cannot trump it, since {name} {stuck}."
        exception = f" but {listing(higher)}, which another player must win" if higher else ""
        return [
            f"{name} can get {card} from {giver} with a higher {colour}, with a {self.rocket}, "
            "or as a discard.",
            f"{name} has no higher {colour}{exception}.",
            no_trump,
            f"{giver} never gets to discard it, since nobody is longer in any other suit.",
        ]

    def _rounds(self, suit: str, frozen: list[Card]) -> int:
        """How often `suit` can be led: everybody who has it follows, but not with a frozen card."""
        holdings = [self._suit(seat, suit) for seat in range(self.deal.seats)]
        free = [[card for card in held if card not in frozen] for held in holdings]
        limits = [len(cards) for cards, held in zip(free, holdings, strict=True) if cards != held]
        return min([max(map(len, holdings)), *limits])

    def _discards(self, seat: int, suit: str, frozen: list[Card]) -> int:
        """The most cards of `suit` that `seat` can shed on other suits; see docs/search.md."""
        others = SUITS.replace(suit, "")
        return sum(max(0, self._rounds(s, frozen) - len(self._suit(seat, s))) for s in others)

    def _stuck(self, seat: int, suit: str, frozen: list[Card]) -> str:
        """Why `seat` cannot run out of `suit` while the frozen cards are kept."""
        held, colour = self._suit(seat, suit), SUIT_NAMES[suit]
        if kept := [card for card in held if card in frozen]:
            return f"must keep {listing(kept)}, so cannot be out of {colour}"
        rounds, discards = self._rounds(suit, frozen), self._discards(seat, suit, frozen)
        if len(held) <= rounds + discards:
            return ""
        led = f"can be led {count_of(rounds, 'time')} at most" if rounds else "cannot be led"
        shed = f"at most {count_of(discards, 'discard')}" if discards else "no discard"
        return (
            f"cannot be rid of {listing(held)} in time: {colour} {led} before that trick, "
            f"and the other suits allow {shed}"
        )


def _captures(objective: Objective) -> list[tuple[int, Card]]:
    """The cards that `objective` needs a seat to win, every one of them."""
    if isinstance(objective, Between) and isinstance(objective.what, Captured):
        seat, cards = objective.what
        if objective.low == cards.bit_count():
            return [(seat, card) for card in cards_in(cards)]
    return []
