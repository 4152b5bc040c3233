"""The report on advice. It is made from the player's view, so it shows no other card either."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeVar

from crew.cli.report import lines, story
from crew.cli.report.opening import opening, ruling_headline
from crew.cli.report.records import Bar, Chart, Charts, Headline, Report, Said
from crew.model import terms
from crew.model.deal import Deal
from crew.model.language.message import Message, say, together
from crew.model.setup import Communication
from crew.solver.advice.answers import FIGURES, Advice, Prospect
from crew.solver.advice.why import duty_name

T = TypeVar("T")


class _Due(NamedTuple):
    """A choice that the player has now."""

    action: Message
    title: Message
    bars: Sequence[Bar]


def advice_report(advice: Advice) -> Report:
    deal, ruling, due = advice.view, advice.ruling, list(_due(advice))
    over = ruling and ruling.seat is None
    first = ruling_headline(ruling) if ruling and over else _headline(advice, due)
    columns = (say("advice.column.practice"), say("advice.column.open"))
    charts = [
        Chart(each.title, columns[: len(each.bars[0].figures)], each.bars, why)
        for each, why in zip(due, advice.why, strict=False)
    ]
    played = lines.played(deal, ruling)
    now, begun = played.frames[-1], lines.under_way(played)
    return opening(deal, first, ruling)._replace(
        remarks=() if over else advice.why[len(due) :],
        hints=[say("hint.dummy", dummy=deal.edition.dummy_name)] * _plays_for_jarvis(advice),
        charts=Charts(charts, _note(advice)) if charts else None,
        dealt=None if begun else now,
        tasks=story.judged_tasks(deal, ruling),
        passes=list(story.passing_steps(deal, deal.setup)),
        played=played,
        held=now if begun and not over else None,
    )


def actions(advice: Advice) -> list[Message]:
    """What to do, without saying for whom."""
    return [each.action for each in _due(advice)]


def _headline(advice: Advice, due: Sequence[_Due]) -> Headline:
    deal, player = advice.view, advice.view.player(advice.seat)
    if not due:
        return Headline(
            say("advice.nothing", player=player, own=_plays_for_jarvis(advice)), "plain"
        )
    if advice.seat == deal.jarvis:
        whose = say("advice.for-dummy", dummy=player, player=story.decider(deal, advice.seat))
    else:
        whose = say("advice.for", player=player)
    return Headline(together(*(each.action for each in due), whose), "plain")


def _plays_for_jarvis(advice: Advice) -> bool:
    """Whether the commander was advised on JARVIS's turn."""
    deal, turn = advice.view, advice.ruling and advice.ruling.seat
    return advice.seat == deal.commander and turn is not None and turn == deal.jarvis


def _due(advice: Advice) -> Iterator[_Due]:
    """In the order of `advice.why`."""
    deal = advice.view

    def duty(number: int | None) -> Said:
        if number is None:
            return say("advice.label.pass")
        return story.task_label(deal.tasks[number]).name if deal.tasks else duty_name(deal, number)

    if prospects := advice.tasks or advice.roles:
        best = prospects[0].choice
        action = (
            say("advice.pass") if best is None else say("advice.take", duty=duty_name(deal, best))
        )
        title = say("title.which-task" if advice.tasks else "title.which-role")
        yield _Due(action, title, _bars(prospects, duty))
    if advice.predict is not None:
        action = say("advice.predict", tricks=terms.tricks(advice.predict))
        yield _Due(action, say("title.what-to-predict"), _bars(advice.predictions, terms.tricks))
    if advice.shows:
        yield _Due(
            _showing(deal, advice.show), say("title.what-to-show"), _bars(advice.shows, _shown)
        )
    if advice.play:
        title = say("title.what-to-play", trick=len(deal.played) // deal.seats + 1)
        bars = _bars(advice.cards, lambda card: say("label.card", card=card))
        yield _Due(say("advice.play", card=advice.play), title, bars)


def _showing(deal: Deal, shown: Communication | None) -> Message:
    if shown is None:
        return say("advice.show-nothing")
    suit = deal.edition.suit(shown.card[0])
    return say("advice.show", card=shown.card, mark=shown.mark or "", suit=suit)


def _shown(shown: Communication | None) -> Message:
    if shown is None:
        return say("advice.label.nothing")
    return say("advice.label.shown", card=shown.card, mark=shown.mark or "")


def _bars(prospects: Sequence[Prospect[T]], label: Callable[[T], Said]) -> list[Bar]:
    def figure(part: float | None) -> Message:
        return say("mark.unknown") if part is None else say("mark.part", part=float(part))

    solved = any(each.share is not None for each in prospects)
    lengths = accumulate((max(0, prospects[0].chance - p.behind) for p in prospects), min)
    return [
        Bar(label(p.choice), length, [figure(p.chance), *[figure(p.share)] * solved])
        for p, length in zip(prospects, lengths, strict=True)
    ]


def _note(advice: Advice) -> Message:
    return together(
        say("advice.tried", count=advice.samples, exact=advice.exact),
        say("doubt.drawn") if advice.view.draw_open else None,
        FIGURES,
        say("advice.bars"),
        say("advice.no-time", count=advice.undecided) if advice.undecided else None,
    )
