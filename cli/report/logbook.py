"""What is said about a mission of the logbook, in brief or in full."""

from collections.abc import Iterator

from crew.cli.report.story import heading
from crew.model.english import count_of, listing, sentence
from crew.model.missions.allocation import ALLOCATIONS
from crew.model.missions.editions import EDITIONS, GameName
from crew.model.missions.logbooks import TALK_LIMITS, Mission, last_mission, logbook_page, missions
from crew.model.missions.special_rules import special_rule
from crew.model.missions.task_cards import cards_by_id
from crew.model.setup import ARROWS, NUMBERS, OMEGA
from crew.model.terms import tokens as token_words

_TAKING_TASKS = {
    "draft": "Players pick one at a time, the commander first and then clockwise, until all "
    "are taken.",
    "decision": "Commander's decision: one player other than the commander gets them all.",
    "distribution": "Commander's distribution: the commander shares them out, and nobody may "
    "end with two more than another player.",
}
_TALK_IN_BRIEF = {
    "shared-tokens": "the crew shares its communication tokens",
    "silence": "no communication",
    "unfamiliar-terrain": "unfamiliar terrain",
    "early-if-passed": "if the captain passes the tasks on, no communication after trick 1 begins",
}


def summary(mission: Mission) -> str:
    parts = [count_of(mission.tasks, "task")] if mission.tasks else []
    if mission.difficulty:
        parts.append(f"difficulty {mission.difficulty}")
    if mission.task_ids:
        parts = [f"the tasks {listing(mission.task_ids)}"]
    if mission.tokens:
        parts.append(f"token{'s' * (len(mission.tokens) > 1)} {' '.join(mission.tokens)}")
    if mission.allocation in ("decision", "distribution"):
        parts.append(f"commander's {mission.allocation}")
    elif not mission.allocation.startswith("draft"):
        parts.append(str(ALLOCATIONS[mission.allocation]))
    if mission.special:
        parts.append(str(special_rule(mission.special).said()))
    if mission.dead_zone:
        parts.append(EDITIONS[mission.game].dead_zone)
    if mission.talk_from > 1:
        parts.append(f"no communication until trick {mission.talk_from}")
    if mission.talk_limit:
        parts.append(_TALK_IN_BRIEF[mission.talk_limit])
    if mission.clock:
        parts.append(f"or in {_against_the_clock(mission)}")
    return "; ".join(parts)


def _against_the_clock(mission: Mission) -> str:
    time = "{}:{:02} minutes".format(*divmod(mission.clock, 60))
    if mission.timed_difficulty:
        return f"{time}, with a difficulty of {mission.timed_difficulty}"
    return f"{time}, with the usual communication"


def title(mission: Mission) -> str:
    return heading(EDITIONS[mission.game], f"mission {mission.number}")


def topics(mission: Mission) -> Iterator[tuple[str, str]]:
    """Each with its title."""
    if EDITIONS[mission.game].task_cards:
        yield from _task_cards(mission)
    elif mission.tasks:
        goal = "A task is done when its owner wins the trick that holds its card."
        drawn = sentence(f"draw {count_of(mission.tasks, 'task')}")
        yield "Tasks", f"{drawn} {_TAKING_TASKS[mission.allocation]} {goal}"
    if mission.tokens:
        yield "Order", " ".join(_token_sentences(mission.tokens))
    if special := special_rule(mission.special):
        rule = special.said()
        yield "Special rule" if mission.tasks else "Goal", f"{rule} {special.details}"
    if mission.handover:
        yield "Five players", "Before trick 1, one task in all may be handed to another player."
    if talk := list(_talk(mission)):
        yield "Communication", " ".join(map(sentence, talk))
    if mission.clock:
        start = "Or play it against the clock, which starts once the tasks are taken"
        yield "The clock", f"{start}: {_against_the_clock(mission)}."


def _talk(mission: Mission) -> Iterator[str]:
    if mission.dead_zone:
        name = EDITIONS[mission.game].dead_zone
        yield f"{name}: a card is shown, but not as highest, lowest or only"
    if mission.talk_limit:
        yield TALK_LIMITS[mission.talk_limit]
    if mission.talk_from > 1:
        yield f"nobody shows a card until just before trick {mission.talk_from}"


def epilogue(game: GameName) -> str:
    """What follows the logbook, if anything does."""
    first = len(missions(game)) + 1
    if last_mission(game) < first:
        return ""
    page = logbook_page(game, first)
    return (
        f"The epilogue starts with mission {first}: {summary(page)}. Each adds 1 to the difficulty."
    )


def _task_cards(mission: Mission) -> Iterator[tuple[str, str]]:
    if mission.task_ids:
        cards = listing(f"{name} ({cards_by_id()[name].text})" for name in mission.task_ids)
        yield "Tasks", f"Take {cards}."
    elif mission.difficulty:
        drawn = f"Draw tasks until their difficulties add up to {mission.difficulty}"
        yield "Tasks", f"{drawn}, skipping any that would overshoot."
    else:
        return
    yield "Who takes them", str(ALLOCATIONS[mission.allocation])


def _token_sentences(tokens: tuple[str, ...]) -> Iterator[str]:
    tasks = "task" if len(tokens) == 1 else f"{len(tokens)} tasks"
    yield f"Lay {token_words(tokens)} on the first {tasks} drawn."
    if numbers := [token for token in tokens if token in NUMBERS]:
        yield (
            f"Tasks {listing(numbers)} must be done in that order, ahead of any other."
            if len(numbers) > 1
            else "Task 1 must be done first."
        )
    if any(token in ARROWS for token in tokens):
        yield "A task with fewer arrows comes before one with more; others may come at any time."
    if OMEGA in tokens:
        yield "The omega task must be done last."
    yield "Tasks done in one trick count in whichever order suits the crew."
