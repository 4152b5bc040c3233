"""The report on advice. It is made from the player's view, so it shows no other card either."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from crew.cli.report import lines, story
from crew.cli.report.opening import ending, headline, opening
from crew.cli.report.records import Bar, Chart, Charts, Headline, Report
from crew.model.deal import Deal
from crew.model.english import count_of, percent
from crew.model.setup import Communication
from crew.solver.advice.advise import duty_words
from crew.solver.advice.answers import BOUND, Advice, Prospect

T = TypeVar("T")


class _Due(NamedTuple):
    """A choice that the player has now."""

    action: str
    title: str
    bars: Sequence[Bar]


def advice_report(advice: Advice) -> Report:
    deal, ruling, due = advice.view, advice.ruling, list(_due(advice))
    over = ruling and ruling.seat is None
    if ruling and over:
        first = headline(ruling.status, f" {ending(ruling)}")
    else:
        first = _headline(advice, [each.action for each in due])
    charts = [
        Chart(each.title, ("chance", "share")[: len(each.bars[0].figures)], each.bars, why)
        for each, why in zip(due, advice.why, strict=False)
    ]
    played = lines.played(deal, ruling)
    now, begun = played.frames[-1], lines.under_way(played)
    return opening(deal, first, ruling)._replace(
        remarks=() if over else advice.why[len(due) :],
        hints=_hints(advice),
        charts=Charts(charts, _note(advice)) if charts else None,
        dealt=None if begun else now,
        tasks=story.judged_tasks(deal, ruling),
        passes=list(story.passing_steps(deal, deal.setup)),
        played=played,
        held=now if begun and not over else None,
    )


def _headline(advice: Advice, actions: Sequence[str]) -> Headline:
    deal, name = advice.view, advice.view.name(advice.seat)
    if not actions:
        whose = f"with {name}'s own hand" if _plays_for_jarvis(advice) else f"for {name}"
        return Headline("Nothing to do", f" {whose} now.", "plain")
    action = ", then ".join(actions)
    whose = f" for {name}" if advice.seat == deal.jarvis else ""
    detail = f"{whose}, from what {story.decider(deal, advice.seat)} can see."
    return Headline(action[0].upper() + action[1:], detail, "plain")


def _plays_for_jarvis(advice: Advice) -> bool:
    """Whether the commander was advised on JARVIS's turn."""
    deal, turn = advice.view, advice.ruling and advice.ruling.seat
    return advice.seat == deal.commander and turn is not None and turn == deal.jarvis


def _hints(advice: Advice) -> list[str]:
    if not _plays_for_jarvis(advice):
        return []
    return [f"Without --as, you get the card to play for {advice.view.edition.dummy}."]


def _due(advice: Advice) -> Iterator[_Due]:
    """In the order of `advice.why`."""
    deal = advice.view

    def duty(number: int | None) -> str:
        if number is None:
            return "pass"
        return story.task_label(deal.tasks[number]).name if deal.tasks else duty_words(deal, number)

    def shown(card: Communication | None) -> str:
        return "nothing" if card is None else f"{card.card} {card.mark or ''}".rstrip()

    for kind, prospects in (("task", advice.tasks), ("role", advice.roles)):
        if prospects:
            best = prospects[0].choice
            action = "pass" if best is None else f"take {duty(best)}"
            yield _Due(action, f"Which {kind} to take", _bars(prospects, duty))
    if advice.predict is not None:
        bars = _bars(advice.predictions, lambda tricks: count_of(tricks, "trick"))
        yield _Due(f"predict {bars[0].label}", "What to predict", bars)
    if advice.shows:
        yield _Due(_showing(deal, advice.show), "What to show", _bars(advice.shows, shown))
    if advice.play:
        title = f"What to play in trick {len(deal.played) // deal.seats + 1}"
        yield _Due(f"play {advice.play}", title, _bars(advice.cards, str))


def _showing(deal: Deal, shown: Communication | None) -> str:
    if shown is None:
        return "show nothing"
    if shown.mark is None:
        return f"show {shown.card} without a mark"
    return f"show {shown.card} as your {shown.mark} {deal.edition.suit_name(shown.card[0])}"


def _bars(prospects: Sequence[Prospect[T]], label: Callable[[T], str]) -> list[Bar]:
    solved = any(each.share is not None for each in prospects)
    return [
        Bar(label(p.choice), p.chance, [percent(p.chance), *[_share(p.share)] * solved])
        for p in prospects
    ]


def _share(share: float | None) -> str:
    return "?" if share is None else percent(share)


def _note(advice: Advice) -> str:
    if advice.view.draw_open:
        deals = f"{count_of(advice.samples, 'sampled deal')}, each with one sampled draw"
    elif not advice.exact:
        deals = f"{count_of(advice.samples, 'deal')}, sampled from those that fit"
    elif advice.samples == 1:
        deals = "the only deal that fits"
    else:
        deals = f"the {advice.samples:,} deals that fit"
    note = f"Each choice was tried on {deals}. {BOUND}"
    if advice.undecided:
        cases = count_of(advice.undecided, "case")
        note += f" The time limit left {cases} undecided, which no share counts."
    return note
