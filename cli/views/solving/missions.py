"""The logbook: all missions in brief, or one in full."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType

from crew.cli.views.page import grid, plain, prose, section
from crew.model.missions.logbooks import Mission
from crew.model.missions.task_cards import cards_by_id
from crew.model.setup import ARROWS, NUMBERS, OMEGA
from crew.model.words import ALLOCATIONS, count_of, listing, sentence, special_words, token_words

_ALLOCATIONS = {
    "draft": "Players pick one at a time, the commander first and then clockwise, until all "
    "are taken.",
    "decision": "Commander's decision: one player other than the commander gets them all.",
    "distribution": "Commander's distribution: the commander shares them out, and nobody may "
    "end with two more than another player.",
}
# What players most often ask about a special rule.
_DETAILS = {
    "no-tricks": "The commander cannot be that player. The deal is played to its last trick.",
    "colour-one-wins": "R1 does not count. So a 1 must be led when nobody else holds its colour.",
    "silent-player": "With open hands it makes no difference who that is.",
    "random-pass": "State the draw in the deal for a firm verdict. Otherwise the solver asks "
    "whether any draw allows a win, and samples how many do.",
    "each-rocket-wins": "The order is free, but two rockets in one trick lose, and so does a "
    "rocket that is never played.",
    "no-nine-wins": "A 9 is safe when it is thrown on another suit or trumped. Play goes on "
    "while anybody holds one, up to the last trick.",
    "swap-two-tokens": "The crew may also leave the tokens as they lie.",
    "two-colour-ones-win": "R1 does not count. One player may win both tricks.",
    "balanced-tricks": "This is checked after every trick, up to the last.",
    "exactly-one-trick": "The commander cannot be that player. The deal is played to its last "
    "trick.",
    "balanced-commander-first-last": "The balance is checked after every trick.",
    "move-one-token": "The crew may also leave the tokens as they lie.",
    "first-and-last-only": "The commander cannot be that player.",
    "rockets-win-in-order": "Other tricks may fall between them. A rocket that is never played "
    "loses.",
    "collect-all-pink": "That includes pink cards thrown on other suits. A distress signal does "
    "not change who collects.",
    "omega-in-last-trick": "That is the last trick of the whole deal, so every trick is played.",
    "first-four-middle-last": "The crew picks the two, and the commander may be one of them.",
    "balanced-nines": "This is checked after every trick.",
    "balanced-ones": "This is checked after every trick. R1 does not count.",
    "no-pink-or-submarine-leads": "A leader who holds nothing else loses the mission.",
    "first-winner-stays-ahead": "This is checked after every trick, up to the last.",
    "yellow-5-last": "Anybody may win that trick. Y5 may not be the card that is left over.",
}


def missions_view(missions: Iterable[Mission]) -> RenderableType:
    return grid([plain(f"{m.number:2}", "bold"), prose(summary(m))] for m in missions)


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
        parts.append(ALLOCATIONS[mission.allocation])
    if mission.special:
        parts.append(special_words(mission.special))
    if mission.dead_zone:
        parts.append("dead zone")
    if mission.talk_from > 1:
        parts.append(f"no communication until trick {mission.talk_from}")
    return "; ".join(parts)


def mission_view(mission: Mission) -> RenderableType:
    topics = (section(title, prose(text)) for title, text in _topics(mission))
    title = "Deep Sea, mission" if mission.game == "deep-sea" else "Mission"
    return Group(plain(f"{title} {mission.number}", "bold"), *topics)


def _topics(mission: Mission) -> Iterator[tuple[str, str]]:
    if mission.game == "deep-sea":
        yield from _task_cards(mission)
    elif mission.tasks:
        goal = "A task is done when its owner wins the trick that holds its card."
        drawn = sentence(f"draw {count_of(mission.tasks, 'task')}")
        yield "Tasks", f"{drawn} {_ALLOCATIONS[mission.allocation]} {goal}"
    if mission.tokens:
        yield "Order", " ".join(_token_sentences(mission.tokens))
    if mission.special:
        rule = sentence(special_words(mission.special))
        yield "Special rule" if mission.tasks else "Goal", f"{rule} {_DETAILS[mission.special]}"
    if mission.handover:
        yield "Five players", "Before trick 1, one task in all may be handed to another player."
    if mission.dead_zone:
        yield "Communication", "Dead zone: a card is shown, but not as highest, lowest or only."
    if mission.talk_from > 1:
        yield "Communication", f"Nobody shows a card until just before trick {mission.talk_from}."


def _task_cards(mission: Mission) -> Iterator[tuple[str, str]]:
    if mission.task_ids:
        cards = listing(f"{name} ({cards_by_id()[name].text})" for name in mission.task_ids)
        yield "Tasks", f"Take {cards}."
    elif mission.difficulty:
        drawn = f"Draw tasks until their difficulties add up to {mission.difficulty}"
        yield "Tasks", f"{drawn}, skipping any that would overshoot."
    else:
        return
    yield "Who takes them", sentence(ALLOCATIONS[mission.allocation])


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
