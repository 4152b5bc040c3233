"""What the terminal and the web page both say about a deal, a set-up or a result."""

from collections.abc import Iterator

from crew.model.answers import Result
from crew.model.deal import Deal
from crew.model.missions.task_cards import cards_by_id
from crew.model.setup import Setup, Task
from crew.model.words import count_of, listing, sentence, terms

NO_ANSWER = ": no answer within the time limit."
STILL_WINNABLE = ": no card so far has lost the mission."
SIGNAL_SAVES = "A distress signal would have made it winnable."
# By a review's outcome: where the game was lost, and what that means.
LOSSES = {
    "draw": ("to the draw", ": no card was at fault, and another draw would have allowed a win."),
    "draft": ("at the set-up", ": no play wins with it, but another set-up does."),
    "deal": ("at the deal", ": no set-up and no play wins."),
}


def as_sentence(deal: Deal, clause: str) -> str:
    """A name at the start keeps its spelling."""
    return f"{clause}." if clause.startswith(deal.names) else sentence(clause)


def deal_words(deal: Deal) -> str:
    mission = f"mission {deal.mission}" if deal.mission else count_of(len(deal.tasks), "task")
    heading = f"Deep Sea, {mission}" if deal.game == "deep-sea" else mission.capitalize()
    players = "2 players and JARVIS" if deal.covers else f"{deal.seats} players"
    return f"{heading}, {players}, {terms(deal).commander} {deal.name(deal.commander)}"


def task_words(task: Task) -> str:
    """The card or id, with its token or prediction."""
    mark = task.token or task.prediction
    return task.name if mark is None else f"{task.name} [{mark}]"


def task_text(task: Task) -> str:
    """What a Deep Sea task asks. Planet Nine's tasks have no text."""
    if not task.id:
        return ""
    return cards_by_id()[task.id].text + ("" if task.prediction is None else f": {task.prediction}")


def verdict_words(deal: Deal, result: Result) -> str:
    """The rest of the sentence that starts with the verdict."""
    if result.verdict == "unknown":
        return NO_ANSWER
    if result.verdict == "unwinnable":
        if deal.played:
            return " after the cards that were played."
        if result.depends_on_draw:
            return ", whichever cards are drawn."
        return ", even with a distress signal." if deal.distress is True else ", however you play."
    words = f" in {count_of(len(result.line or ()), 'trick')}"
    if result.setup and result.setup.distress and deal.distress is True:
        words += ", with a distress signal"
    return words + (", but that depends on the draw." if result.depends_on_draw else ".")


def result_remarks(deal: Deal, result: Result) -> Iterator[str]:
    if odds := result.draw_odds:
        yield (
            f"After this first trick, {odds.won} of {odds.sampled} sampled draws "
            f"({odds.share:.0%}) still allow a win."
        )
    if result.shortest is not None and result.verdict == "winnable":
        yield (
            "No shorter win exists."
            if result.shortest
            else "A shorter win may exist: the time limit ended the search for one."
        )
    if result.redeal:
        tasks = listing(deal.tasks[number].name for number in result.redeal)
        yield f"The rules allow a redeal: one hand holds the cards that block {tasks}."


def token_change(deal: Deal, setup: Setup) -> Iterator[str]:
    changed = [a for a, b in zip(deal.tasks, setup.tasks, strict=True) if a.token != b.token]
    if changed:
        source, target = sorted(changed, key=lambda task: task.token is None)
        if target.token:
            yield f"Swap the tokens of {task_words(source)} and {task_words(target)}."
        else:
            yield f"Move token {source.token} from {source.card} to {target.card}."


def drafted(deal: Deal, setup: Setup) -> Iterator[tuple[int, list[Task]]]:
    """Each seat that takes tasks, in the order of the draft and before any hand-over."""
    owners = [task.owner for task in setup.tasks]
    if setup.handover:
        owners[setup.handover.task] = setup.handover.giver
    for turn in range(deal.seats):
        seat = (deal.commander + turn) % deal.seats
        if taken := [t for t, owner in zip(setup.tasks, owners, strict=True) if owner == seat]:
            yield seat, taken


def after_draft(deal: Deal, setup: Setup) -> Iterator[str]:
    """The hand-over, and the predictions that the deal left open."""
    if setup.handover:
        task, giver = setup.tasks[setup.handover.task], deal.name(setup.handover.giver)
        yield f"{giver} hands {task_words(task)} over to {deal.name(task.owner or 0)}."
    for stated, task in zip(deal.tasks, setup.tasks, strict=True):
        if task.prediction is not None and task.prediction != stated.prediction:
            tricks = count_of(task.prediction, "trick")
            yield f"{deal.name(task.owner or 0)} predicts {tricks} for {task.id}."
