"""A line on why. Each clause is a fact that the player can see, or a count from the playouts."""

from collections.abc import Callable, Sequence

from crew.model.cards import BIT, DECK, SUIT, Card, CardSet, card_set, cards_in
from crew.model.deal import Deal
from crew.model.english import count_of, listing, percent
from crew.model.setup import Communication, Task
from crew.solver.advice.adviser import Weighed

# Shares and chances that are closer than this are not worth a word.
_GAP = 0.03


def against_the_rest(weighed: Sequence[Weighed], name: Callable[[int], str]) -> str:
    """The advised alternative against the one with the best chance among the rest."""
    best = weighed[0]
    if len(weighed) == 1:
        return "There is no other choice."
    if all(each.share == 0 for each in weighed):
        return "No choice wins any of the sampled deals, even with open hands."
    rival = max(weighed[1:], key=lambda each: each.outlook.chance)
    lead = best.outlook.chance - rival.outlook.chance
    chances = f"{percent(best.outlook.chance)} of the playouts, against "
    chances += f"{percent(rival.outlook.chance)} for {name(rival.move)}"
    wins = f"With {name(best.move)} the crew wins {chances}"
    if lead >= _GAP:
        return f"{wins}."
    if best.share is not None and rival.share is not None and best.share - rival.share >= _GAP:
        shares = f"{percent(best.share)} of the sampled deals winnable, against"
        return f"This keeps {shares} {percent(rival.share)} for {name(rival.move)}."
    if lead > -_GAP:
        return f"{wins}: a close call."
    return f"{wins}. Such a gap can be luck, so the adviser goes by its habits."


def on_task(deal: Deal, task: Task, seat: int, hand: CardSet) -> str:
    """What the hand has for a task that is a card."""
    if not task.card:
        return ""
    colour = deal.edition.suit_name(task.card[0])
    held, rockets = cards_in(hand & SUIT[task.card[0]]), (hand & SUIT["R"]).bit_count()
    holds = f"Face up, {deal.name(seat)} has" if seat == deal.jarvis else "You hold"
    if held:
        return f"{holds} {listing(held)} in {colour}."
    return f"{holds} no {colour}, and {count_of(rockets, deal.edition.rocket)}."


def on_showing(deal: Deal, shown: Communication) -> str:
    suit, colour = shown.card[0], deal.edition.suit_name(shown.card[0])
    tasks = [task for task in _open_tasks(deal) if task.card[0] == suit]
    if task := next((task for task in tasks if task.card == shown.card), None):
        forced = f", and must play it if {colour} is led" if shown.mark == "only" else ""
        return f"It tells the crew that you hold {_whose(deal, task, shown.seat)} task{forced}."
    if tasks:
        names = listing(f"{_whose(deal, task, shown.seat)} {task.card}" for task in tasks)
        return f"It tells the crew how you stand in {colour}, the colour of {names}."
    return ""


def on_card(deal: Deal, seat: int, hand: CardSet, best: Weighed) -> str:
    card: Card = DECK[best.move]
    facts, tasks = [], _open_tasks(deal)
    if task := next((task for task in tasks if task.card == card), None):
        facts.append(f"{_whose(deal, task, seat)} task")
    if hand & SUIT[card[0]] == BIT[card] and hand != BIT[card] and seat != deal.jarvis:
        facts.append(f"your last {deal.edition.suit_name(card[0])}")
    opening = f"{card} is {listing(facts)}. " if facts else ""
    tricks, done = best.outlook.next_trick, best.outlook.next_task
    winner = max(range(deal.seats), key=tricks.__getitem__)
    if not tricks[winner]:
        return opening.rstrip()
    who = "You win" if winner == seat != deal.jarvis else f"{deal.name(winner)} wins"
    sentence = f"{who} this trick in {_playouts(tricks[winner])}"
    if done >= 0.25 and deal.tasks:
        what = "wins a card that a task needs" if deal.edition.task_cards else "does a task"
        sentence += f", and in {_playouts(done)} the trick {what}"
    return f"{opening}{sentence}."


def _playouts(part: float) -> str:
    return "every playout" if part == 1 else f"{percent(part)} of the playouts"


def _open_tasks(deal: Deal) -> list[Task]:
    played = card_set(deal.played)
    return [task for task in deal.tasks if task.card and not BIT[task.card] & played]


def _whose(deal: Deal, task: Task, seat: int) -> str:
    owner = seat if task.owner is None else task.owner
    return "your" if owner == seat != deal.jarvis else f"{deal.name(owner)}'s"
