"""The --html option."""

from pathlib import Path
from typing import Annotated

import typer

from crew.model.answers import Result
from crew.model.deal import Deal
from crew.model.page.writer import ReviewLike, to_html

Html = Annotated[
    Path | None,
    typer.Option(
        "--html",
        metavar="FILE",
        readable=False,
        help="Also write a web page that steps through the play.",
    ),
]


def check_page_path(page: Path | None, source: Path) -> None:
    """Catches the likely mistakes before the time is spent on an answer."""
    if page is None:
        return
    if str(page) == "-":
        problem = "the page needs a file, not standard output"
    elif page.is_dir():
        problem = f"{str(page)!r} is a folder"
    elif not page.parent.is_dir():
        problem = f"there is no folder {str(page.parent)!r}"
    elif page.exists() and source.exists() and page.samefile(source):
        problem = f"the page would overwrite the deal in {str(page)!r}"
    else:
        return
    raise typer.BadParameter(problem, param_hint="'--html'")


def save_page(page: Path | None, deal: Deal, answer: Result | ReviewLike) -> None:
    if page is not None:
        page.write_text(to_html(deal, answer), encoding="ascii")
