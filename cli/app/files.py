"""Every file of the app, for the server and for the static site alike."""

import json
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Literal

import crew
from crew.cli.app import views
from crew.cli.app.catalogue import catalogue
from crew.cli.app.games import example, game_of
from crew.cli.app.state import state
from crew.cli.report.records import as_json


def app_files(host: Literal["server", "browser"]) -> dict[str, bytes]:
    """By their URLs, which are relative. `host` says where the questions are answered."""
    found = dict(_files(files("crew.cli.web"), ""))
    page = found.pop("app/index.html").decode()
    found = {url: data for url, data in found.items() if url.endswith((".js", ".css", ".svg"))}
    slots = {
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
    for name, text in slots.items():
        page = page.replace(f"{{{{{name}}}}}", text)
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
