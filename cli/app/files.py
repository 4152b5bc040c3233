"""Every file of the app, for the server and for the static site alike."""

import json
import re
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Literal

import crew
from crew.cli.app import views
from crew.cli.app.catalogue import catalogue
from crew.cli.app.games import example, game_of
from crew.cli.app.state import state
from crew.cli.report.records import as_json
from crew.cli.web.page import TABLE_WORDS, entries_for
from crew.model.language.message import say
from crew.model.language.render import spoken

# The keys of what the scripts say by themselves. Those of Python's answers start with "door.".
APP_WORDS = (*TABLE_WORDS, "app.", "name.task", "title.rescues")


def app_files(host: Literal["server", "browser"]) -> dict[str, bytes]:
    """By their URLs, which are relative. `host` says where the questions are answered."""
    found = dict(_files(files("crew.cli.web"), ""))
    page = found.pop("app/index.html").decode()
    found = {url: data for url, data in found.items() if url.endswith((".js", ".css", ".svg"))}
    language = spoken()
    slots = {
        "language": language.code,
        "title": escape(language.text(say("app.name"))),
        "description": escape(language.text(say("app.description"))),
        "no_script": escape(language.text(say("app.no-script"))),
        "words": entries_for(APP_WORDS),
        "host": host,
        "version": crew.__version__,
        "shapes": (found.pop("shapes.svg") + found.pop("app/shapes.svg")).decode(),
        # Without these, each level of imports would wait for the one before.
        "modules": "\n".join(
            f'<link rel="modulepreload" href="{url}">'
            for url in found
            if url.endswith(".js") and not url.endswith((".worker.js", "page.js"))
        ),
    }
    page = re.sub(r"\{\{(\w+)\}\}", lambda slot: slots[slot[1]], page)
    del found["page.js"]
    found["icon.svg"] = found.pop("app/icon.svg")
    return {"index.html": page.encode(), "catalogue.json": _catalogue(), **found}


def _files(folder: Traversable, path: str) -> Iterator[tuple[str, bytes]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_file():
            yield path + entry.name, entry.read_bytes()
        elif entry.name != "__pycache__":
            yield from _files(entry, f"{path}{entry.name}/")


def _catalogue() -> bytes:
    """The example comes with its review, which a first visit sees before Python has started."""
    game = game_of(example())
    answers = {"state": as_json(state(game)), "review": as_json(views.review(game))}
    data = {"boxes": as_json(catalogue()), "example": answers}
    return json.dumps(data, separators=(",", ":")).encode()
