from collections.abc import Sequence
from typing import Annotated

import typer

import crew
from crew.cli.options import Json
from crew.cli.output import complain, print_json
from crew.model.errors import quoted
from crew.model.language.message import Verbatim, say, together
from crew.model.missions.task_cards import task_words
from crew.model.missions.task_search import near_misses


def tasks(
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORDS]...", hidden=True)] = None,
    as_json: Json = False,
) -> None:
    """Examples:
    crew tasks
    crew tasks win a 5 with a 7
    """
    wanted = " ".join(words or ())
    found = crew.task_cards(wanted)
    if as_json:
        print_json([crew.to_json(card) for card in found])
    elif found:
        _draw(found)
    if not found:
        complain(together(say("tasks.none", words=quoted(wanted)), near_misses(wanted)))
        raise typer.Exit(1)


def _draw(cards: Sequence[crew.TaskCard]) -> None:
    from crew.cli.terminal.layout import described, plain, prose, show

    rows = (
        (
            [plain(card.id, "bold"), plain("/".join(map(str, card.difficulty.values())))],
            prose(say("tasks.words", words=task_words(card.id), not_captain=card.not_captain)),
        )
        for card in cards
    )
    table = described(rows, [say("tasks.id"), Verbatim("3/4/5"), say("tasks.must")])
    show(table, prose(say("tasks.note"), "dim"))
