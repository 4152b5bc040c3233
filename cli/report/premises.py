"""What an answer takes as given, and what it cannot: said in its first lines."""

from collections.abc import Iterator
from dataclasses import replace

from crew.cli.report.records import Headline, Report
from crew.model.answers import SAMPLES, Fillings
from crew.model.check import check
from crew.model.deal import Deal
from crew.model.english import listing
from crew.model.formats.text_writer import task_line
from crew.model.hidden.blanks import Blanks
from crew.model.missions.task_cards import lacks_prediction
from crew.model.premises import condition_words, deck_words, unstated_words
from crew.model.setup import Setup
from crew.model.tidying import WHOLE_DECKS

_MOST_CONDITIONS = 3


def deck_remarks(deal: Deal) -> list[str]:
    return [] if deal.deck in WHOLE_DECKS else [str(deck_words(deal))]


def with_premises(report: Report, deal: Deal, wins_if: Fillings) -> Report:
    first = deck_remarks(deal)
    if wins_if:
        over = all(check(replace(deal, tasks=tasks)).status == "won" for tasks in wins_if)
        example = ", for example," * (Blanks(deal, deal.unstated).count > SAMPLES)
        detail = f": it {'was' if over else 'can be'} won if{example} {_conditions(deal, wins_if)}."
        headline = Headline("In doubt", detail, "unsure")
        report = report._replace(headline=headline, hints=())
    if deal.unstated:
        blanks = listing(unstated_words(deal))
        first.append(f"The game does not say {blanks}, so this holds whatever that was.")
        if report.headline.tone in ("unsure", "plain"):
            first[-1] = f"The game does not say {blanks}."
            report = report._replace(hints=[_how_to_state(deal), *report.hints])
    return report._replace(remarks=[*first, *report.remarks])


def _conditions(deal: Deal, wins_if: Fillings) -> str:
    def condition(number: int, fillings: Fillings) -> str:
        filled = [tasks[number] for tasks in fillings]
        return str(condition_words(deal, deal.tasks[number], filled)).removesuffix(".")

    if len(deal.unstated) == 1:
        return condition(deal.unstated[0], wins_if)
    ways = [listing(condition(n, (tasks,)) for n in deal.unstated) for tasks in wins_if]
    more = len(ways) - _MOST_CONDITIONS
    return "; or if ".join(ways[:_MOST_CONDITIONS]) + f"; or in {more} more ways" * (more > 0)


def _how_to_state(deal: Deal) -> str:
    task = deal.tasks[deal.unstated[0]]
    owner, guess = "NAME" if task.owner is None else deal.name(task.owner), lacks_prediction(task)
    return f"State it, as in `{task_line(replace(task, prediction=None), owner)}{' [N]' * guess}`."


def token_remarks(deal: Deal, setup: Setup | None) -> Iterator[str]:
    """Where the deal does not say whether the table has used its one change of the tokens."""
    if deal.tokens == "unknown":
        yield (
            "The tokens stay as they lie, since the table may have used its one change. "
            "If it has not, `tokens: unchanged` lets the crew make it."
        )
    elif (
        setup
        and not deal.tokens
        and [t.token for t in deal.tasks] != [t.token for t in setup.tasks]
    ):
        yield (
            "This uses the one change of the tokens. "
            "If the table has made that already, say so with `tokens: changed`."
        )
