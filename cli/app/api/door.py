"""The one function that the page calls: a question in and its answer out, both as JSON text."""

import json
import traceback
from base64 import b64decode
from collections.abc import Callable

import crew
from crew.cli.app.api import help as helps
from crew.cli.app.api import views
from crew.cli.app.api.games import deal_of, example, game_of, own_seat
from crew.cli.app.api.state import state
from crew.cli.report.records import as_json
from crew.model.errors import Refusal
from crew.model.formats.json_writer import Json
from crew.model.language.message import Verbatim, say
from crew.model.language.render import speaking, spoken


def _ping() -> None:
    """Loads all that the first verdict needs."""
    game = game_of(example().before(0))
    as_json((state(game), views.verdict(game)))


def _open(file: str) -> Json:
    """`file` is in base64, since the readers work out its encoding."""
    return game_of(crew.parse(b64decode(file)))


def _save(game: Json) -> str:
    return crew.to_text(deal_of(game))


def _find(words: str) -> list[str]:
    return [card.id for card in crew.task_cards(words)]


# A question's other fields are the arguments.
QUESTIONS: dict[str, Callable[..., object]] = {
    "ping": _ping,
    "state": state,
    "verdict": views.verdict,
    "why": views.why,
    "rescue": views.rescue,
    "owners": views.owners,
    "review": views.review,
    "fair": views.fair,
    "advice": helps.advice,
    "hint": helps.hint,
    "puzzle": helps.puzzle,
    "find": _find,
    "open": _open,
    "save": _save,
}


def answer(text: str) -> str:
    """`{"answer": ...}`, or `{"error": ...}` for a player. Each sentence is as its spans."""
    language = spoken()
    try:
        question = json.loads(text)
        language = language.addressing(own_seat(question["game"]) if "game" in question else None)
        with speaking(language):
            found = as_json(QUESTIONS[question.pop("ask")](**question))
        return json.dumps({"answer": found}, separators=(",", ":"))
    except Refusal as error:
        said = error.said
    except MemoryError:
        raise  # the host starts anew
    except Exception as error:  # the page checks what it sends, so the fault is in the program
        *_, place = traceback.extract_tb(error.__traceback__)
        details = f"{type(error).__name__} in {place.name}, line {place.lineno}: {error}"
        said = say("app.trouble.bug", details=Verbatim(details))
    with speaking(language):
        return json.dumps({"error": as_json(said)})
