"""How each kind of Mission Deep Sea's task cards was failed."""

from collections.abc import Sequence

from crew.model import terms
from crew.model.cards import ALL_CARDS, COLOURS, ROCKETS, SUIT, CardSet, cards_in
from crew.model.language.message import Message, say, together
from crew.model.losses.facts import Facts, counted, seat_of
from crew.model.missions.objectives import (
    NO_LIMIT,
    Between,
    Captured,
    Compare,
    Tricks,
    supplies,
)
from crew.model.missions.task_cards import asked, cards_by_id, task_ways
from crew.model.setup import Task


def card_failure(facts: Facts, task: Task, seat: int) -> Message:
    """`seat` is the owner."""
    card, sheet, owner = cards_by_id()[task.id], facts.sheet, facts.player(seat)
    # With the whole deck, a set of cards keeps its name and shows what the deal lacks.
    ways = task_ways(card, seat, facts.deal.table._replace(deck=ALL_CARDS), task.prediction)
    broken = next(each for each in ways[-1] if sheet.standing(each) is False)
    kind, length = asked(card)
    if kind == "captures-any":
        return _whole_colour(facts, seat)
    if isinstance(broken, Compare) and kind == "race":
        captain = say("lost.race.captain", player=facts.player(facts.deal.commander))
        return together(captain if card.not_captain else None, _race(facts, broken))
    if isinstance(broken, Compare):
        return _sides(facts, broken)
    assert isinstance(broken, Between)
    what, low, high, _ = broken
    if not facts.trick:
        return facts.from_the_start(what, low)
    if isinstance(what, Captured):
        return facts.captures(what, low, high)
    won, total = sheet.won(seat), facts.deal.tricks
    tricks, left = terms.tricks(len(won)), terms.tricks(facts.left)
    match kind:
        case "tricks" | "prediction" | "avoids" if high == 0:
            return facts.won_with()
        case "tricks":
            return trick_count(facts, seat, high)
        case "prediction" if len(won) > high:
            return say("lost.prediction.over", owner=owner, tricks=tricks)
        case "prediction" if facts.left:
            return say("lost.prediction.short", owner=owner, tricks=tricks, left=left)
        case "prediction":
            return say("lost.prediction.ended-short", owner=owner, tricks=tricks)
        case "majority":
            return say("lost.majority", owner=owner, count=facts.trick - len(won), total=total)
        case "race":
            return say("lost.race.fewest", owner=owner, count=len(won), total=total)
        case "wins" | "wins-only":
            return _named_tricks(facts, seat)
        case "run" | "run-only":
            return _run(facts, seat, length, only=kind == "run-only")
        case "no-run":
            return say("lost.run.made", owner=owner, tricks=won[-length:])
        case "never-leads":
            return facts.led(what.led)
    return _trick(facts, task.id, seat, counted(broken))


def trick_count(facts: Facts, seat: int, high: int) -> Message:
    """`seat` has won more than `high` tricks, or can no longer win enough."""
    owner, tricks = facts.player(seat), terms.tricks(facts.count(seat))
    if facts.count(seat) > high:
        return say("lost.tricks.too-many", owner=owner, tricks=tricks)
    if facts.left:
        return say("lost.tricks.short", owner=owner, tricks=tricks, left=facts.left)
    return say("lost.tricks.ended-short", owner=owner, tricks=tricks)


def _whole_colour(facts: Facts, seat: int) -> Message:
    deck, sheet = facts.deal.deck, facts.sheet
    if not facts.trick:
        return say("lost.deal.no-whole-colour")
    astray = deck & ~sheet.unplayed & ~sheet.captured[seat]
    missed = (astray & SUIT[suit] for suit in COLOURS)
    taken = [cards_in(cards & sheet.latest or cards)[0] for cards in missed if cards]
    rest = [SUIT[suit] for suit in COLOURS if not astray & SUIT[suit]]
    absent = [card for suit in rest for card in cards_in(suit & ~deck)[:1]]
    return together(
        say("lost.colour.none-whole", owner=facts.player(seat)),
        say("lost.colour.taken", cards=taken) if taken else None,
        facts.left_over(sum(suit for suit in rest if not suit & ~deck)),
        say("lost.deal.lacks", cards=absent) if absent else None,
    )


def _sides(facts: Facts, broken: Compare) -> Message:
    """One colour can no longer pass another, or draw level with it."""
    more, less = broken.more, broken.less
    assert isinstance(more, Captured)
    assert isinstance(less, Captured)
    if not facts.trick:
        return facts.from_the_start(more, 1)
    owner, kind = facts.player(more.seat), terms.kind(facts.deal, more.cards)
    have = [facts.so_many(side.cards, facts.sheet.tally(side)[0]) for side in (more, less)]
    if not facts.left:
        return say("lost.sides.ended", owner=owner, have=have)
    rest = say("lost.sides.rest", kind=kind, cards=facts.unplayed(more.cards))
    return together(say("lost.sides.won", owner=owner, have=have), rest)


def _race(facts: Facts, broken: Compare) -> Message:
    seats = seat_of(broken.more), seat_of(broken.less)
    player, rival = map(facts.player, seats)
    own, theirs = (terms.tricks(facts.count(seat)) for seat in seats)
    if not facts.left and own == theirs:
        return say("lost.race.tie", players=[player, rival], tricks=own)
    if not facts.left:
        return say("lost.race.final-score", player=player, tricks=own, rival=rival, others=theirs)
    return together(
        say("lost.race.score", player=player, tricks=own, rival=rival, others=theirs),
        say(
            "lost.race.cannot-pass" if broken.margin else "lost.race.cannot-draw",
            player=player,
            rival=rival,
            left=terms.tricks(facts.left),
        ),
    )


def _named_tricks(facts: Facts, seat: int) -> Message:
    winner, trick, won = facts.winner, facts.trick, facts.sheet.won(seat)
    if facts.seat == seat and won[1:]:
        return say("lost.second-trick", winner=winner, first=won[0], trick=trick)
    if facts.seat == seat:
        return say("lost.not-the-last", winner=winner, trick=trick)
    if trick > 1 and facts.left:
        return facts.won_with()
    return say(
        "lost.won-last" if trick > 1 else "lost.won-first", winner=winner, cards=facts.winning()
    )


def _run(facts: Facts, seat: int, length: int, *, only: bool) -> Message:
    owner, won = facts.player(seat), facts.sheet.won(seat)
    so_far = say("lost.run.won", owner=owner, tricks=won)
    if only and len(won) > length:
        return say("lost.run.too-many", owner=owner, tricks=won)
    if only and won:
        return together(so_far, say("lost.run.broken", winner=facts.winner, trick=facts.trick))
    late = say("lost.run.too-late", winner=facts.winner, trick=facts.trick, left=facts.left)
    return together(so_far, late)


def _trick(facts: Facts, name: str, seat: int, test: Tricks) -> Message:
    """No trick of the owner's was of the kind that the card asks for."""
    if test.winning != ALL_CARDS:
        return _win_with(facts, seat, test)
    if test.contains and not test.level:
        (wanted,) = test.contains
        last = say("lost.won-in-last", winner=facts.winner, card=cards_in(wanted)[0])
        return facts.too_early(wanted) if facts.left else facts.left_over(wanted) or last
    owner, tricks = facts.player(seat), facts.sheet.cards_won(seat)
    if facts.left:
        gone = next(side for side in test.level if not facts.unplayed(side))
        return together(_unbalanced(facts, seat, test), _last_of(facts, gone))
    if not tricks:
        return say("lost.no-trick", owner=owner)
    if test.level:
        return _unbalanced(facts, seat, test)
    if test.least_sum or test.most_sum < NO_LIMIT:
        return _sums(facts, seat, test, tricks)
    spoilers = [cards_in(trick & ~test.only)[0] for trick in tricks]
    return say(f"lost.spoilt.{name}", owner=owner, cards=spoilers)


def _unbalanced(facts: Facts, seat: int, test: Tricks) -> Message:
    one, other = (terms.kind(facts.deal, side) for side in test.level)
    return say("lost.unbalanced", owner=facts.player(seat), one=one, other=other)


def _sums(facts: Facts, seat: int, test: Tricks, tricks: Sequence[CardSet]) -> Message:
    owner, plain = facts.player(seat), [cards_in(t) for t in tricks if not t & ROCKETS]
    if not (sums := sorted(sum(int(card[1]) for card in trick) for trick in plain)):
        return say("lost.sum.submarines", owner=owner, count=len(tricks))
    if not test.least_sum:
        return say("lost.sum.too-high", owner=owner, total=sums[0], limit=test.most_sum + 1)
    if test.most_sum == NO_LIMIT:
        return say("lost.sum.too-low", owner=owner, total=sums[-1], limit=test.least_sum - 1)
    return say("lost.sum.missed", owner=owner, totals=sums)


def _last_of(facts: Facts, cards: CardSet) -> Message:
    if cards.bit_count() == 1:
        return say("lost.played", cards=cards_in(cards), trick=facts.trick)
    kind = terms.kind(facts.deal, cards)
    return say("lost.last-played", kind=kind, cards=facts.latest(cards), trick=facts.trick)


def _win_with(facts: Facts, seat: int, test: Tricks) -> Message:
    owner, kind = facts.player(seat), terms.kind(facts.deal, test.winning)
    own, twin = test.winning & facts.sheet.held_by(1 << seat), test.beaten == test.winning
    if gone := [cards for cards, _ in supplies(test) if not facts.unplayed(cards)]:
        spent = _last_of(facts, gone[0])
    elif not own & facts.deal.deck:
        return say("lost.win-with.has-none", owner=owner, kind=kind)
    elif not facts.unplayed(own):
        (card,) = facts.latest(own)
        spent = say("lost.win-with.spent", owner=owner, kind=kind, card=card, trick=facts.trick)
    else:
        never = say(
            "lost.win-with.never-twin" if twin else "lost.win-with.never", owner=owner, kind=kind
        )
        return together(never, facts.left_over(own))
    if facts.seat != seat:
        outcome = say("lost.win-with.other-winner", winner=facts.winner)
    elif not facts.won_by(test.winning):
        cards = facts.winning(~test.winning)
        outcome = say("lost.win-with.other-card", owner=owner, kind=kind, cards=cards)
    elif twin:
        outcome = say("lost.win-with.no-twin", owner=owner, kind=kind)
    elif test.beaten.bit_count() == 1:
        outcome = say("lost.win-with.not-in-it", owner=owner, card=cards_in(test.beaten)[0])
    else:
        outcome = say(
            "lost.win-with.no-prey", owner=owner, prey=terms.kind(facts.deal, test.beaten)
        )
    return together(spent, outcome)
