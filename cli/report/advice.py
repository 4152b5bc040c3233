"""The report on advice. It is made from the player's view, so it shows no other card either."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from crew.cli.report import lines, story
from crew.cli.report.opening import opening, ruling_headline
from crew.cli.report.records import Bar, Chart, Charts, Headline, Report, Said
from crew.model import terms
from crew.model.deal import Deal
from crew.model.language.message import Given, Message, say, together
from crew.model.missions.task_cards import lacks_prediction, task_name
from crew.model.missions.tokens import Tokens
from crew.model.picks import commander_chooses, next_picker, open_duties, stated_owners
from crew.model.setup import Communication
from crew.solver.advice import names
from crew.solver.advice.answers import FIGURES, Advice, Handing, Passing, Prospect

T = TypeVar("T")

MOST_BARS = 6  # for a choice of the crew's, which may have dozens of alternatives


class _Due(NamedTuple):
    """A choice that the player has now. One that `changes` the game outdates those after it."""

    action: Message
    title: Message
    bars: Sequence[Bar]
    changes: bool = False


def advice_report(advice: Advice) -> Report:
    deal, ruling, due = advice.view, advice.ruling, list(_due(advice))
    over, first = ruling and ruling.seat is None, len(actions(advice))
    headline = ruling_headline(ruling) if ruling and over else _headline(advice, due[:first])
    charts = [
        Chart(each.title, say("advice.column.chance"), each.bars, why)
        for each, why in zip(due, advice.why, strict=False)
    ]
    remarks: list[Said] = [*advice.why[len(due) :]]
    if later := [each.action for each in due[first:]]:
        remarks.insert(0, say("advice.otherwise", actions=together(*later)))
    played = lines.played(deal, ruling)
    now, begun = played.frames[-1], lines.under_way(played)
    return opening(deal, headline, ruling)._replace(
        remarks=() if over else remarks,
        hints=[*_hints(advice)],
        charts=Charts(charts, _note(advice, len(charts))) if charts else None,
        dealt=None if begun else now,
        tasks=story.judged_tasks(deal, ruling),
        passes=list(story.passing_steps(deal, deal.setup)),
        played=played,
        held=now if begun and not over else None,
    )


def actions(advice: Advice) -> list[Message]:
    """What to do, up to the first change of the game, without saying for whom."""
    found = []
    for each in _due(advice):
        found.append(each.action)
        if each.changes:
            break
    return found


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
    if open_duties(deal) and not commander_chooses(deal):
        turn = next_picker(deal)
    return advice.seat == deal.commander and turn is not None and turn == deal.jarvis


def _hints(advice: Advice) -> Iterator[Message]:
    deal, dummy = advice.view, advice.view.edition.dummy_name
    if _plays_for_jarvis(advice):
        yield say("hint.dummy", dummy=dummy)
    elif deal.jarvis is not None and advice.seat == deal.commander and not deal.played:
        guesses = any(task.owner == deal.jarvis and lacks_prediction(task) for task in deal.tasks)
        if advice.distress or guesses:
            yield say("hint.dummy-set-up", dummy=dummy, guesses=guesses)


def _due(advice: Advice) -> Iterator[_Due]:
    """In the order of `advice.why`."""
    deal = advice.view
    if advice.token_changes:
        yield _on_tokens(advice)
    if advice.players:
        yield _on_naming(advice)
    if advice.answers:
        bars = _bars(advice.answers, lambda yes: say("advice.label.answer", yes=yes))
        yield _Due(say("advice.answer", yes=bool(advice.answer)), say("title.what-to-answer"), bars)
    if advice.tasks or advice.roles:
        yield _on_picks(advice)
    if advice.handovers:
        yield _on_handover(advice)
    if advice.predict is not None:
        action = say("advice.predict", tricks=terms.tricks(advice.predict))
        yield _Due(action, say("title.what-to-predict"), _bars(advice.predictions, terms.tricks))
    if advice.signals:
        yield _on_signal(advice)
    if advice.shows:
        yield _Due(
            _showing(deal, advice.show), say("title.what-to-show"), _bars(advice.shows, _shown)
        )
    if advice.play:
        title = say("title.what-to-play", trick=len(deal.played) // deal.seats + 1)
        bars = _bars(advice.cards, lambda card: say("label.card", card=card))
        yield _Due(say("advice.play", card=advice.play), title, bars)


def _on_tokens(advice: Advice) -> _Due:
    def change(laid: Tokens) -> dict[str, Given]:
        first, second = names.changed(advice.view, laid)
        return {"first": first.card, "second": second.card, "swap": bool(second.token)}

    def label(laid: Tokens | None) -> Said:
        return say("advice.label.change", **change(laid)) if laid else say("advice.label.no-change")

    laid = advice.tokens
    action = say("advice.change-tokens", **change(laid)) if laid else say("advice.keep-tokens")
    bars = _bars(_best(advice.token_changes), label)
    return _Due(action, say("title.which-tokens"), bars, bool(laid))


def _on_naming(advice: Advice) -> _Due:
    deal, seat = advice.view, advice.players[0].choice
    task = "" if deal.special.roles else task_name(deal.tasks[stated_owners(deal).index(None)])
    what = "" if deal.special.roles else deal.logbook_page.allocation
    action = say("advice.choose", what=what, task=task, player=deal.player(seat))
    if task and seat == advice.seat:
        action = say("advice.keep-task", task=task)
    bars = _bars(advice.players, lambda each: say("advice.label.player", player=deal.player(each)))
    return _Due(action, say("title.which-player"), bars)


def _on_picks(advice: Advice) -> _Due:
    deal, prospects = advice.view, advice.tasks or advice.roles

    def label(duty: int | None) -> Said:
        if duty is None:
            return say("advice.label.pass")
        return story.task_label(deal.tasks[duty]).name if deal.tasks else names.duty(deal, duty)

    best = prospects[0].choice
    action = say("advice.pass") if best is None else say("advice.take", duty=names.duty(deal, best))
    title = say("title.which-task" if advice.tasks else "title.which-role")
    return _Due(action, title, _bars(prospects, label))


def _on_handover(advice: Advice) -> _Due:
    deal, action = advice.view, say("advice.keep-owners")

    def label(each: Handing | None) -> Said:
        if not each:
            return say("advice.label.no-handover")
        return say("advice.label.to", card=deal.tasks[each.task].card, player=deal.player(each.to))

    if best := advice.handover:
        task, player = deal.tasks[best.task], deal.player(best.to)
        giver, own = deal.player(task.owner or 0), task.owner == advice.seat
        action = say("advice.hand-over", task=task_name(task), giver=giver, player=player, own=own)
    bars = _bars(_best(advice.handovers), label)
    return _Due(action, say("title.which-handover"), bars, bool(best))


def _on_signal(advice: Advice) -> _Due:
    deal, given = advice.view, all(each.choice for each in advice.signals)

    def passed(each: Passing) -> dict[str, Given]:
        return {"card": each.card, "player": deal.player(names.taker(deal, advice.seat, each))}

    def label(each: Passing | None) -> Said:
        return say("advice.label.to", **passed(each)) if each else say("advice.label.no-signal")

    action = say("advice.give-no-signal")
    if (best := advice.distress) and given:
        action = say("advice.pass-card", **passed(best))
    elif best:
        action = say("advice.give-signal", **passed(best), way=best.direction)
    bars = _bars(advice.signals if given else _best(advice.signals), label)
    return _Due(action, say("title.which-signal", given=given), bars, bool(best))


def _best(prospects: Sequence[Prospect[T]]) -> list[Prospect[T]]:
    """And doing nothing, wherever that stands."""
    return [each for n, each in enumerate(prospects) if n < MOST_BARS or each.choice is None]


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
    return [
        Bar(label(p.choice), p.chance, say("mark.part", part=float(p.chance))) for p in prospects
    ]


def _note(advice: Advice, charts: int) -> Message:
    many = advice.token_changes, advice.handovers, advice.signals
    cut = any(any(p.choice is None for p in each) and _best(each) != [*each] for each in many)
    return together(
        say("advice.best-shown") if cut else None,
        say("advice.tried", count=advice.samples, exact=advice.exact),
        say("doubt.drawn") if advice.view.draw_open else None,
        FIGURES,
        say("advice.compare") if charts > 1 else None,
    )
