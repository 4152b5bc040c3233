"""The story of a game up to its first card: who plays, the rules and the set-up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from crew.cli.report.records import (
    Crew,
    Frame,
    SetupStep,
    Share,
    TaskLabel,
    Topic,
)
from crew.model.answers import Ruling
from crew.model.cards import CHALLENGE_DECK, Card, card_set
from crew.model.deal import Deal
from crew.model.english import count_of, listing, sentence
from crew.model.goals import demands_of
from crew.model.missions.editions import DEFAULT, Edition
from crew.model.missions.task_cards import cards_by_id
from crew.model.premises import ASSUMED_HEADING, ASSUMED_NOTE, PILE_NOTE, assumed_tricks
from crew.model.setup import READINGS, Communication, Setup, Task
from crew.model.wording import demand_words
from crew.solver.analysis.answers import Blunder

_CHOICE = "The choice"
_ALLOCATING = {
    "draft": "Draft the tasks:",
    "decision": "The commander gives all the tasks to one player:",
    "distribution": "The commander shares the tasks out:",
    "draft-with-passing": "Draft the tasks:",
    "hardest-first": "Draft the tasks; the captain begins with a hardest one:",
    "without-captain": "Draft the tasks, without the captain:",
    "one-seat": "One player takes all the tasks:",
    "two-seats": "Two players share the tasks:",
    "free": "Share the tasks out:",
}


def as_sentence(deal: Deal, clause: str) -> str:
    """A name at the start keeps its spelling."""
    return f"{clause}." if clause.startswith(deal.names) else sentence(clause)


def heading(edition: Edition, mission: str) -> str:
    return mission.capitalize() if edition == DEFAULT else f"{edition.short_title}, {mission}"


def about(deal: Deal) -> str:
    edition = deal.edition
    mission = f"mission {deal.mission}" if deal.mission else count_of(len(deal.tasks), "task")
    players = f"2 players and {edition.dummy}" if deal.covers else f"{deal.seats} players"
    mission += " against the clock" * deal.timed
    players += ", Challenge for Three" * (deal.deck == card_set(CHALLENGE_DECK))
    commander = f"{edition.commander} {deal.name(deal.commander)}"
    return f"{heading(edition, mission)}, {players}, {commander}"


def terms_of(edition: Edition) -> dict[str, str]:
    return {"commander": edition.commander, "rocket": edition.rocket}


def crew_of(deal: Deal) -> Crew:
    names = [deal.name(seat) for seat in range(deal.seats)]
    return Crew(names, deal.commander, deal.jarvis, terms_of(deal.edition))


def decider(deal: Deal, seat: int) -> str:
    """Who chooses for `seat`: the commander plays JARVIS's cards."""
    return deal.name(deal.commander if seat == deal.jarvis else seat)


def rules(deal: Deal) -> list[str]:
    """The special rule, house rules and other readings that are in force."""
    demands = (d for d in demands_of(deal) if d.kind in ("special", "objective"))
    sentences = [as_sentence(deal, demand_words(deal, demand)) for demand in demands]
    return sentences + [f"{rule}: {READINGS[rule]}" for rule in deal.rules]


def task_label(task: Task) -> TaskLabel:
    mark = task.token or task.prediction
    name = task.name if mark is None else f"{task.name} [{mark}]"
    if not task.id:
        return TaskLabel(task.owner, name, task.card, task.token)
    guess = "" if task.prediction is None else f": {task.prediction}"
    return TaskLabel(task.owner, name, text=cards_by_id()[task.id].text + guess)


def task_labels(tasks: Sequence[Task]) -> list[TaskLabel]:
    return list(map(task_label, tasks))


def judged_tasks(deal: Deal, ruling: Ruling | None) -> list[TaskLabel]:
    labels = task_labels(deal.tasks)
    for number, task in enumerate(ruling.tasks if ruling else ()):
        if task.trick is not None:
            labels[number] = labels[number]._replace(outcome=f"{task.state} {when(task.trick)}")
    return labels


def when(trick: int) -> str:
    return f"in trick {trick}" if trick else "before the first card"


def showing(deal: Deal, each: Communication) -> str:
    mark = f" as the {each.mark} {deal.edition.suit_name(each.card[0])}" if each.mark else ""
    return f"{deal.name(each.seat)} shows {each.card}{mark}."


def notes(deal: Deal, ruling: Ruling | None) -> Iterator[Topic]:
    if ruling and ruling.communications:
        shown = [
            f"Before trick {each.trick}, {showing(deal, each)}" for each in ruling.communications
        ]
        yield Topic("Communication", points=shown)
    if tricks := assumed_tricks(deal):
        note = " ".join(map(str, [ASSUMED_NOTE, *[PILE_NOTE] * deal.hidden]))
        yield Topic(str(ASSUMED_HEADING), note, list(map(str, tricks)))


def setup_steps(deal: Deal, setup: Setup) -> Iterator[SetupStep]:
    """In the order in which the table would do them."""
    yield from (step for _, step, _ in _setting_up(deal, setup))
    yield from passing_steps(deal, setup)


def _setting_up(deal: Deal, setup: Setup) -> Iterator[tuple[str, SetupStep, list[Task]]]:
    """Each step before the signal, with a label and the tasks as it leaves them."""
    pairs = list(zip(deal.tasks, setup.tasks, strict=True))
    tasks = [replace(stated, token=task.token) for stated, task in pairs]
    if changed := [stated for stated, task in pairs if stated.token != task.token]:
        source, target = task_labels(sorted(changed, key=lambda task: task.token is None))
        if target.token:
            text = f"Swap the tokens of {source.name} and {target.name}."
        else:
            text = f"Move token {source.token} from {source.card} to {target.card}."
        yield "The tokens", SetupStep(text), tasks[:]
    # Mission 11's player is past choosing once play has begun, and no line depends on who it is.
    if setup.roles and (deal.roles or not deal.begun):
        chosen = [deal.player(seat) for seat in setup.roles]
        yield _CHOICE, SetupStep(str(deal.special.said(*chosen))), tasks[:]
    owners = [task.owner for task in setup.tasks]
    if handover := setup.handover:
        owners[handover.task] = handover.giver
    tasks = [replace(task, owner=owner) for task, owner in zip(tasks, owners, strict=True)]
    if (allocation := _allocation(deal, setup, owners)).shares:
        yield "The tasks", allocation, tasks[:]
    if handover:
        given, giver = task_label(setup.tasks[handover.task]), deal.name(handover.giver)
        tasks[handover.task] = replace(tasks[handover.task], owner=given.owner)
        text = f"{giver} hands {given.name} over to {deal.name(given.owner or 0)}."
        yield "The hand-over", SetupStep(text), tasks[:]
    for number, (stated, task) in enumerate(pairs):
        if task.prediction is not None and task.prediction != stated.prediction:
            tricks, tasks[number] = count_of(task.prediction, "trick"), task
            text = f"{deal.name(task.owner or 0)} predicts {tricks} for {task.id}."
            yield "A prediction", SetupStep(text), tasks[:]


def setup_frames(deal: Deal, setup: Setup, first: Frame) -> list[Frame]:
    """`first`, which is the deal, and a frame for each step that changes what is on the table."""
    frames = [first._replace(labels=task_labels(deal.tasks))]
    for label, step, tasks in _setting_up(deal, setup):
        before = frames[-1]
        labels, changed = list(before.labels), []
        for number, (old, new) in enumerate(zip(before.labels, task_labels(tasks), strict=True)):
            if new != old._replace(former=None):
                former = old.former if old.owner == new.owner else old.owner
                labels[number] = new._replace(former=former)
                changed.append(number)
        if changed or label == _CHOICE:
            roles = setup.roles if label == _CHOICE else before.roles
            text = _in_one_line(deal, step, labels)
            frames.append(
                first._replace(label=label, text=text, labels=labels, changed=changed, roles=roles)
            )
    return frames


def _in_one_line(deal: Deal, step: SetupStep, labels: Sequence[TaskLabel]) -> str:
    """The table shows what each task card asks, so its id is left out."""
    if not deal.edition.task_cards:
        takes = [f"{deal.name(share.seat)} takes {share.name}" for share in step.shares]
        return f"{step.text} {'; '.join(takes)}." if takes else step.text
    if counts := Counter(share.seat for share in step.shares):
        takes = [f"{deal.name(seat)} takes {count_of(n, 'task')}" for seat, n in counts.items()]
        return f"{step.text} {'; '.join(takes)}."
    text = step.text
    for task, label in zip(deal.tasks, labels, strict=True):
        words = f'"{cards_by_id()[task.id].text}"' if task.id else label.name
        text = text.replace(f" {label.name} over", f" {words} over")
        text = text.replace(f" for {task.name}.", f" for {words}.")
    return text


def passing_steps(deal: Deal, setup: Setup) -> Iterator[SetupStep]:
    if signal := setup.distress:
        title = f"Distress signal, to the {signal.direction}:"
        yield SetupStep(title, passes(deal, signal.cards, signal.step))
    if setup.draws:
        needed = "the draw" if setup.draws == deal.draws else "this line needs the draw"
        yield SetupStep(f"After trick 1, {needed}:", passes(deal, setup.draws, 1))


def _allocation(deal: Deal, setup: Setup, owners: Sequence[int | None]) -> SetupStep:
    """The seats in the order of the draft. `owners` are those before any hand-over."""
    shares = []
    for turn in range(deal.seats):
        seat = (deal.commander + turn) % deal.seats
        taken = [task for task, owner in zip(setup.tasks, owners, strict=True) if owner == seat]
        if deal.edition.task_cards:
            shares += [Share(seat, task.id, task_label(task).text) for task in taken]
        elif taken:
            shares.append(Share(seat, ", ".join(label.name for label in task_labels(taken))))
    if owners == [task.owner for task in deal.tasks]:
        return SetupStep("The tasks, as stated:", shares)
    return SetupStep(_ALLOCATING[deal.logbook_page.allocation], shares)


def passes(deal: Deal, cards: Sequence[Card], step: int) -> list[Share]:
    return [
        Share(seat, f"{card} to {deal.name((seat + step) % deal.seats)}")
        for seat, card in enumerate(cards)
    ]


def kept_winnable(blunder: Blunder) -> str:
    if not blunder.instead:
        return "Which card would have kept it winnable depends on what is not known."
    return f"{listing(blunder.instead, 'or')} would have kept it winnable."
