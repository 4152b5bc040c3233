"""Why a deal is lost: the argument, the nearest miss, further conflicts and the rescues."""

from collections.abc import Iterator, Sequence

from crew.cli.report import lines, story
from crew.cli.report.records import Argument, Frame, Play, Said, Step, Topic, TrickRow
from crew.model.answers import Ruling
from crew.model.cards import Card
from crew.model.deal import Deal
from crew.model.goals import demands_of
from crew.model.language.message import Message, cards_named, say, together
from crew.model.missions.allocation import ALLOCATIONS
from crew.model.missions.objectives import SPECIAL, Demand
from crew.solver.analysis.answers import Core, Explanation, NearestMiss
from crew.solver.analysis.why.repairs import rescues

RESCUES = say("title.rescues")


def argument(
    title: Said,
    sentences: Sequence[Said],
    played: Play,
    table: Frame,
    cards: Sequence[Sequence[Card]] = (),
) -> Argument | None:
    """`table` is where `played` opens. Without `cards`, a step speaks of those that it names."""
    steps = [
        Step(said, cards[number] if number < len(cards) else cards_named(together(said)))
        for number, said in enumerate(sentences)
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


def position(deal: Deal, played: Play, ruling: Ruling | None) -> Frame:
    """The table from which an argument starts."""
    frame = played.frames[-1]
    if not ruling or ruling.seat is None or not ruling.cards:
        return frame
    turn = say("play.turn" if ruling.on_table else "play.to-lead", player=deal.player(ruling.seat))
    label = say("stage.trick", trick=ruling.trick)
    frame = frame._replace(label=label, text=turn, seat=None, moved=())
    if ruling.on_table:
        return frame
    return frame._replace(table=[None] * deal.seats, leader=None, winner=None)


def demands_in(core: Core) -> set[Demand]:
    return {
        *(Demand("task", number) for number in core.tasks),
        *(Demand("token", number) for number in core.tokens),
        *(Demand("objective", number) for number in core.objectives),
        *[SPECIAL] * core.special,
    }


def nearest_miss(deal: Deal, core: Core, miss: NearestMiss) -> Play:
    waived, title = set(demands_of(deal)) - demands_in(core), say("title.nearest-miss")
    play = lines.play(title, deal, miss.setup, miss.ruling, len(deal.played), waived=waived)
    known = list(story.setup_steps(deal, deal.setup))
    return play._replace(
        setup=[step for step in play.setup if step not in known],
        past=lines.past(deal, play),
        preface=say("why.miss", waived=bool(waived)),
        ending=miss.reason,
    )


def topics(deal: Deal, found: Explanation) -> Iterator[Topic]:
    if others := found.other_cores:
        title, count = say("title.other-clashes", count=len(others)), len(others)
        yield Topic(title, say("why.other-clashes", count=count), list(map(_conflict, others)))
    if found.repairs:
        barred = any(each.kind == "give-task" and not each.allowed for each in found.repairs)
        sharing = ALLOCATIONS[deal.logbook_page.allocation] if barred else None
        note = say("why.what-ifs") if deal.begun else sharing
        yield Topic(RESCUES, note, [said for said, _ in rescues(deal, found.repairs)])
    elif found.complete:
        yield Topic(RESCUES, say("why.no-rescue"))


def _conflict(core: Core) -> Message:
    return together(say("why.clash", count=len(core.words)), *core.words)
