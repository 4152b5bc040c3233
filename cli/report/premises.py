"""What an answer takes as given, and what it cannot: said in its first lines."""

from collections.abc import Iterator
from dataclasses import replace

from crew.cli.report.records import Headline, Report
from crew.model.answers import SAMPLES, Fillings
from crew.model.check import check
from crew.model.deal import Deal
from crew.model.formats.text_writer import task_line
from crew.model.hidden.blanks import Blanks
from crew.model.language.message import Message, Verbatim, say, together
from crew.model.missions.task_cards import lacks_prediction
from crew.model.premises import condition_words, deck_words, unstated_words
from crew.model.setup import Setup
from crew.model.tidying import WHOLE_DECKS

_MOST_WAYS = 3
_TOKEN_HINTS = {
    say("remark.tokens-stay"): say("hint.tokens-unchanged"),
    say("remark.tokens-changed"): say("hint.tokens-changed"),
    say("remark.tokens-maybe-changed"): say("hint.tokens-changed"),
}


def deck_remarks(deal: Deal) -> list[Message]:
    return [] if deal.deck in WHOLE_DECKS else [deck_words(deal)]


def with_premises(report: Report, deal: Deal, wins_if: Fillings) -> Report:
    first = deck_remarks(deal)
    if wins_if:
        report = report._replace(headline=Headline(_depends(deal, wins_if), "unsure"), hints=())
    if deal.unstated:
        blanks = unstated_words(deal)
        if report.headline.tone in ("good", "bad"):
            first.append(say("unstated.no-matter", blanks=blanks))
        else:
            first.append(say("unstated.remark", blanks=blanks))
            report = report._replace(hints=[_how_to_state(deal), *report.hints])
    hints = [hint for remark, hint in _TOKEN_HINTS.items() if remark in report.remarks]
    return report._replace(remarks=[*first, *report.remarks], hints=[*hints, *report.hints])


def _depends(deal: Deal, wins_if: Fillings) -> Message:
    def conditions(fillings: Fillings) -> list[Message]:
        return [
            condition_words(deal, deal.tasks[number], [tasks[number] for tasks in fillings])
            for number in deal.unstated
        ]

    over = all(check(replace(deal, tasks=tasks)).status == "won" for tasks in wins_if)
    if Blanks(deal, deal.unstated).count > SAMPLES:
        return say("unstated.example", over=over, conditions=conditions(wins_if))
    ways = [wins_if] if len(deal.unstated) == 1 else [(tasks,) for tasks in wins_if]
    first, *others = map(conditions, ways[:_MOST_WAYS])
    more = len(ways) - _MOST_WAYS
    return together(
        say("unstated.depends", over=over, conditions=first),
        *(say("unstated.also", conditions=each) for each in others),
        say("unstated.more", count=more) if more > 0 else None,
    )


def _how_to_state(deal: Deal) -> Message:
    task = deal.tasks[deal.unstated[0]]
    owner = say("hint.a-name") if task.owner is None else deal.player(task.owner)
    line = task_line(task, owner, Verbatim("N") if lacks_prediction(task) else None)
    return say("hint.state", line=line)


def token_remarks(deal: Deal, setup: Setup | None) -> Iterator[Message]:
    """Where the deal does not say whether the table has used its one change of the tokens."""
    tokens = [task.token for task in deal.tasks]
    if deal.tokens == "unknown":
        yield say("remark.tokens-stay")
    elif setup and not deal.tokens and tokens != [task.token for task in setup.tasks]:
        yield say("remark.tokens-changed")
