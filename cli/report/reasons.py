"""Why a deal is lost: the argument, the nearest miss, further conflicts and the rescues."""

import re
from collections.abc import Iterator, Sequence

from crew.cli.report import lines, story
from crew.cli.report.records import Argument, Frame, Play, Step, Topic, TrickRow
from crew.model.answers import Ruling
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.english import listing
from crew.model.goals import demands_of
from crew.model.missions.objectives import SPECIAL, Demand
from crew.solver.analysis.answers import Core, Explanation, NearestMiss, Repair

RESCUES = "Rescues"
_CARD = re.compile(r"\b(?:[PBGY][1-9]|R[1-4])\b")


def argument(
    deal: Deal,
    title: str,
    sentences: Sequence[str],
    played: Play,
    table: Frame,
    cards: Sequence[Sequence[Card]] = (),
) -> Argument | None:
    """`table` is where `played` opens. Without `cards`, a step speaks of those that it names."""
    steps = [
        Step(text, cards[number] if number < len(cards) else _cards_named(deal, text))
        for number, text in enumerate(sentences)
    ]
    held = {card for hand in table.hands for card in hand}
    tricks = [
        trick
        if held.isdisjoint(trick.cards)
        else TrickRow(played.start, trick.leader, [c for c in trick.cards if c not in held])
        for trick in played.tricks
        if trick.cards[0] not in held
    ]
    return Argument(title, steps, table, played.tasks, tricks) if steps else None


def _cards_named(deal: Deal, text: str) -> list[Card]:
    """A player called R2-D2 is not a rocket."""
    for name in sorted(deal.names, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", " ", text)
    return _CARD.findall(text)


def position(deal: Deal, played: Play, ruling: Ruling | None) -> Frame:
    """The table from which an argument starts."""
    frame = played.frames[-1]
    if not ruling or ruling.seat is None or not ruling.cards:
        return frame
    turn = f"{deal.name(ruling.seat)} {'is to play' if ruling.on_table else 'leads'}"
    frame = frame._replace(label=f"Trick {ruling.trick}", text=f"{turn}.", seat=None, moved=())
    if ruling.on_table:
        return frame
    return frame._replace(table=[None] * deal.seats, leader=None, winner=None)


def nearest_miss(deal: Deal, core: Core, miss: NearestMiss) -> Play:
    kept = {
        *(Demand("task", number) for number in core.tasks),
        *(Demand("token", number) for number in core.tokens),
        *(Demand("objective", number) for number in core.objectives),
        *[SPECIAL] * core.special,
    }
    waived = set(demands_of(deal)) - kept
    ruling = miss.ruling
    play = lines.play("Nearest miss", deal, miss.setup, ruling, len(deal.played), waived=waived)
    known = list(story.setup_steps(deal, deal.setup))
    return play._replace(
        setup=[step for step in play.setup if step not in known],
        past=lines.past(deal, play),
        preface="The line that gets furthest of those found"
        + (", with only the demands that clash in force." if waived else "."),
        ending=story.as_sentence(deal, miss.reason),
    )


def topics(deal: Deal, found: Explanation) -> Iterator[Topic]:
    if others := found.other_cores:
        one = len(others) == 1
        yield Topic(
            "Another conflict" if one else "Other conflicts",
            "This one remains without the first, so a rescue must mend both."
            if one
            else "These remain without the first, so a rescue must mend them all.",
            [_conflict(core) for core in others],
        )
    if found.repairs:
        yield Topic(RESCUES, points=_merged(deal, found.repairs))
    elif found.complete:
        yield Topic(RESCUES, "None of the single changes that were tried wins.")


def _conflict(core: Core) -> str:
    clash = "This cannot be met" if len(core.words) == 1 else "These cannot be met together"
    return f"{clash}: {'; '.join(core.words)}."


def _merged(deal: Deal, repairs: Sequence[Repair]) -> list[str]:
    """Rescues that differ only in the name at their end become one."""
    names: dict[str, list[str]] = {}
    for repair in repairs:
        name = "" if repair.owner is None else deal.name(repair.owner)
        if name and repair.text.endswith(f" {name}."):
            names.setdefault(repair.text.removesuffix(f"{name}."), []).append(name)
        else:
            names[repair.text] = []
    return [f"{stem}{listing(ends, 'or')}." if ends else stem for stem, ends in names.items()]
