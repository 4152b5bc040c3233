"""Drawing Mission Deep Sea's task cards, and what the rules say about the draw."""

from collections.abc import Sequence

from crew.model.deal import Deal
from crew.model.errors import DealError
from crew.model.missions.allocation import shares_of
from crew.model.missions.logbooks import Allocation
from crew.model.missions.task_cards import TaskCard, allows_redeal, cards_by_id, claims

MOST_DIFFICULTY = 50


def draw_to_difficulty(pile: Sequence[TaskCard], total: int, seats: int) -> list[TaskCard]:
    """Cards from the top of `pile`, skipping any that would overshoot."""
    drawn = []
    for card in pile:
        if card.difficulty[seats] <= total:
            drawn.append(card)
            total -= card.difficulty[seats]
    if total:
        raise DealError("the task cards ran out before that difficulty was reached")
    return drawn


def replace_misfits(
    drawn: Sequence[TaskCard], pile: Sequence[TaskCard], allocation: Allocation, seats: int
) -> list[TaskCard]:
    """Swaps a card that plainly cannot go with the earlier ones for one of equal difficulty."""
    shares = shares_of(allocation, len(drawn), seats, 0)
    one_each = bool(shares) and max(map(max, shares)) <= 1
    room = len(drawn) - min((share[0] for share in shares), default=0)  # beside the captain
    kept: list[TaskCard] = []

    def fits(card: TaskCard) -> bool:
        crowded = card.not_captain and sum(other.not_captain for other in kept) >= room
        return not crowded and not any(_clash(card, other, one_each) for other in kept)

    for card in drawn:
        spares = (
            spare
            for spare in pile
            if spare.difficulty[seats] == card.difficulty[seats] and spare not in (*drawn, *kept)
        )
        kept.append(card if fits(card) else next(filter(fits, spares), card))
    return kept


def _clash(a: TaskCard, b: TaskCard, one_each: bool) -> bool:
    """They need the same card or trick, so the same owner, and one seat cannot have both."""
    (a_cards, a_tricks, a_only), (b_cards, b_tricks, b_only) = claims(a), claims(b)
    if not (a_cards & b_cards or a_tricks & b_tricks):
        return False
    return one_each or (a_only and b_tricks > a_tricks) or (b_only and a_tricks > b_tricks)


def redeal_tasks(deal: Deal) -> tuple[int, ...]:
    """The tasks for which one hand holds cards that let the table deal again."""
    cards = enumerate(cards_by_id()[task.id] for task in deal.tasks if task.id)
    return tuple(number for number, card in cards if allows_redeal(card, deal.held))


def difficulty_warning(deal: Deal) -> str | None:
    """Not an error, since printings differ on a few difficulties; but a task may be missing."""
    if deal.game != "deep-sea" or not deal.mission or deal.brief.task_ids:
        return None
    total = sum(cards_by_id()[task.id].difficulty[deal.seats] for task in deal.tasks)
    if total == deal.brief.difficulty:
        return None
    wanted = f"mission {deal.mission} has a difficulty of {deal.brief.difficulty}"
    return f"{wanted}, but its tasks add up to {total}; they are solved as given"
