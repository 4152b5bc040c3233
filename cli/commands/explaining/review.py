import typer

import crew
from crew.cli.options import TIME_LIMIT, File, Json, Rules, TimeLimit
from crew.cli.output import print_json
from crew.cli.reading import read_deal
from crew.cli.status import STATUS
from crew.cli.waiting import spinner
from crew.cli.web_page import Html, check_page_path, save_page


def review(
    file: File,
    time_limit: TimeLimit = TIME_LIMIT,
    rules: Rules = None,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Find the card that lost the game, and what would have won.

    FILE is a deal with the cards played, as text or JSON, or - for standard input. The exit
    status is 0 for won or still winnable, 1 for lost, 2 for bad input and 3 for unknown.

    Example:
      crew review fixtures/lost-game.crew
    """
    check_page_path(html, file)
    deal = read_deal(file, rules=rules)
    with spinner("Reviewing"):
        found = crew.review(deal, time_limit=time_limit)
    save_page(html, deal, found)
    if as_json:
        print_json(crew.to_json(found))
    else:
        from crew.cli.views.explaining.review import review_view
        from crew.cli.views.page import show

        show(review_view(deal, found))
    # Every other outcome is a way of losing.
    raise typer.Exit(STATUS.get(found.outcome, STATUS["lost"]))
