"""What is said about a mission of the logbook, in brief or in full."""

from collections.abc import Iterator

from crew.model import terms
from crew.model.language.message import Message, Verbatim, say, together
from crew.model.missions.allocation import ALLOCATIONS
from crew.model.missions.editions import EDITIONS, GameName
from crew.model.missions.logbooks import Mission, last_mission, logbook_page, missions
from crew.model.missions.special_rules import special_rule
from crew.model.missions.task_cards import task_words
from crew.model.setup import ARROWS, NUMBERS, OMEGA


def summary(mission: Mission) -> Message:
    parts = [say("logbook.brief.tasks", count=mission.tasks)] if mission.tasks else []
    if mission.difficulty:
        parts.append(say("logbook.brief.difficulty", total=mission.difficulty))
    if mission.task_ids:
        parts.append(_named_tasks(mission))
    if mission.tokens:
        parts.append(say("logbook.brief.tokens", tokens=map(terms.token, mission.tokens)))
    if mission.allocation in ("decision", "distribution"):
        parts.append(say(f"logbook.commander.{mission.allocation}"))
    elif mission.allocation != EDITIONS[mission.game].allocation:
        parts.append(ALLOCATIONS[mission.allocation])
    if mission.special:
        parts.append(special_rule(mission.special).said())
    if mission.dead_zone:
        parts.append(say("logbook.brief.no-marks", game=mission.game))
    if mission.talk_limit:
        parts.append(say(f"logbook.brief-limit.{mission.talk_limit}"))
    if mission.talk_from > 1:
        parts.append(say("logbook.brief.talk-from", trick=mission.talk_from))
    return together(*parts, _against_the_clock(mission) if mission.clock else None)


def _named_tasks(mission: Mission) -> Message:
    cards = (say("logbook.task-card", words=task_words(name)) for name in mission.task_ids)
    return say("logbook.named-tasks", tasks=cards)


def _against_the_clock(mission: Mission) -> Message:
    time = Verbatim("{}:{:02}".format(*divmod(mission.clock, 60)))
    return say("logbook.clock", time=time, difficulty=mission.timed_difficulty)


def title(mission: Mission) -> Message:
    return say("logbook.title", game=mission.game, number=mission.number)


def topics(mission: Mission) -> Iterator[tuple[Message, Message]]:
    """Each with its title."""
    if tasks := _tasks(mission):
        yield say("logbook.topic.tasks"), tasks
        chosen = mission.allocation in ("decision", "distribution")
        name = say(f"logbook.commander.{mission.allocation}") if chosen else None
        yield say("logbook.topic.owners"), together(name, ALLOCATIONS[mission.allocation])
    if mission.tokens:
        yield say("logbook.topic.order"), together(*_order(mission.tokens))
    if special := special_rule(mission.special):
        name = say("logbook.topic.special" if tasks else "logbook.topic.goal")
        yield name, together(special.said(), special.details)
    if mission.handover:
        yield say("logbook.topic.five"), say("logbook.hand-over")
    if talk := list(_talk(mission)):
        yield say("logbook.topic.talk"), together(*talk)
    if mission.clock:
        start = say("logbook.clock-starts")
        yield say("logbook.topic.clock"), together(_against_the_clock(mission), start)


def _tasks(mission: Mission) -> Message | None:
    if mission.task_ids:
        return _named_tasks(mission)
    if mission.difficulty:
        return say("logbook.draw-to", total=mission.difficulty)
    return say("logbook.draw", count=mission.tasks) if mission.tasks else None


def _order(tokens: tuple[str, ...]) -> Iterator[Message]:
    yield say("logbook.lay", tokens=terms.tokens(tokens), count=len(tokens))
    if numbers := [terms.token(token) for token in tokens if token in NUMBERS]:
        yield say("logbook.numbers", tokens=numbers)
    if any(token in ARROWS for token in tokens):
        yield say("logbook.arrows")
    if OMEGA in tokens:
        yield say("logbook.omega")
    yield say("logbook.one-trick")


def _talk(mission: Mission) -> Iterator[Message]:
    if mission.talk_from > 1:
        yield say("logbook.talk-from", trick=mission.talk_from)
    if mission.dead_zone:
        yield say("logbook.no-marks", game=mission.game)
    if mission.talk_limit:
        yield say(f"logbook.limit.{mission.talk_limit}")


def epilogue(game: GameName) -> Message | None:
    """What follows the logbook, if anything does."""
    first = len(missions(game)) + 1
    if last_mission(game) < first:
        return None
    page = logbook_page(game, first)
    return together(
        say("logbook.epilogue", number=first, total=page.difficulty), ALLOCATIONS[page.allocation]
    )
