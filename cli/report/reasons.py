"""What goes with a lost deal's reason: the nearest miss, further conflicts and the rescues."""

from collections.abc import Iterator

from crew.cli.report import lines, story
from crew.cli.report.records import Play, Topic
from crew.model.deal import Deal
from crew.model.goals import demands_of
from crew.model.language.message import Message, say, together
from crew.model.missions.allocation import ALLOCATIONS
from crew.model.missions.objectives import SPECIAL, Demand
from crew.solver.analysis.answers import Core, Explanation, NearestMiss
from crew.solver.analysis.why.repairs import rescues

RESCUES = say("title.rescues")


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
