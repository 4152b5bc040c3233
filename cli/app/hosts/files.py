"""Every file of the app, for the server and for the static site alike."""

import json
import re
from collections.abc import Mapping
from html import escape
from importlib.resources import files
from typing import Literal

import crew
from crew.cli.app.api import views
from crew.cli.app.api.catalogue import catalogue
from crew.cli.app.api.games import example, game_of
from crew.cli.app.api.state import state
from crew.cli.languages import asked
from crew.cli.report.records import as_json
from crew.cli.web.page import TABLE_WORDS, entries_for
from crew.model.language.choice import codes, language_of
from crew.model.language.message import say
from crew.model.language.render import ENGLISH, speaking

# The keys of what the scripts say by themselves. Those of Python's answers start with "door.".
APP_WORDS = (
    *TABLE_WORDS,
    "app.",
    "name.task",
    "name.player",
    "name.you",
    "title.rescues",
    "language",
)


def app_files(host: Literal["server", "browser"]) -> dict[str, bytes]:
    """By their URLs, which are relative. `host` says where the questions are answered."""
    found = {
        f"{folder}/{file.name}": file.read_bytes()
        for folder in ("web", "app/ui")
        for file in sorted(files("crew.cli").joinpath(folder).iterdir(), key=str)
        if file.name.endswith((".js", ".css", ".svg", "index.html")) and file.name != "page.js"
    }
    page = found.pop("app/ui/index.html").decode()
    language, languages = asked() or ENGLISH, list(map(language_of, codes()))
    slots = {
        "language": language.code,  # for a browser that asks for none of them
        "title": escape(language.text(say("app.name"))),
        "description": escape(language.text(say("app.description"))),
        "no_script": "<br>".join(escape(each.text(say("app.no-script"))) for each in languages),
        "words": entries_for(APP_WORDS, languages),
        "host": host,
        "version": crew.__version__,
        "shapes": (found.pop("web/shapes.svg") + found.pop("app/ui/shapes.svg")).decode(),
        # Without these, each level of imports would wait for the one before.
        "modules": "\n".join(
            f'<link rel="modulepreload" href="{url}">'
            for url in found
            if url.endswith(".js") and not url.endswith((".worker.js", "/first.js"))
        ),
    }
    page = re.sub(r"\{\{(\w+)\}\}", lambda slot: slots[slot[1]], page)
    found["icon.svg"] = found.pop("app/ui/icon.svg")
    # The example comes with its review, which a first visit sees before Python has started.
    game, boxes = game_of(example()), catalogue()
    shown = {"game": game, "state": state(game), "review": views.review(game)}
    for each in languages:
        with speaking(each):
            found[f"catalogue-{each.code}.json"] = _catalogue(boxes, shown)
    return {"index.html": page.encode(), **found}


def _catalogue(boxes: object, shown: Mapping[str, object]) -> bytes:
    data = {
        "boxes": as_json(boxes),
        "example": {name: as_json(each) for name, each in shown.items()},
    }
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
