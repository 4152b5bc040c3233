"""The one function that the page calls: a question in and its answer out, both as JSON text."""

import json
import traceback
from base64 import b64decode
from collections.abc import Callable

import crew
from crew.cli.app.api import help as helps
from crew.cli.app.api import puzzles, seat, views
from crew.cli.app.api.games import Opened, deal_of, example, game_of, own_seat
from crew.cli.app.api.state import state
from crew.cli.report.records import as_json
from crew.model.errors import DealError, Refusal
from crew.model.formats.bga.download import is_log
from crew.model.formats.json_writer import Json
from crew.model.language.choice import first_known
from crew.model.language.message import Verbatim, say
from crew.model.language.render import speaking, spoken


def _ping() -> None:
    """Loads all that the first verdict needs."""
    game = game_of(example().before(0))
    as_json((state(game), views.verdict(game)))


def _open(file: str) -> list[Opened]:
    """`file` is in base64, since the readers work out its encoding. A log has several games."""
    if not is_log(data := b64decode(file)):
        return [Opened(game_of(crew.parse(data)))]
    from crew.model.formats.bga.attempts import attempts_in  # slow to load

    found = []
    for attempt in attempts_in(data):
        try:
            game = game_of(attempt.deal(), "review" if attempt.outcome else None)
            found.append(Opened(game, attempt.said))
        except DealError as error:
            found.append(Opened(None, attempt.said, error.said))
    return found


def _save(game: Json) -> str:
    return crew.to_text(deal_of(game))


def _find(words: str) -> list[str]:
    return [card.id for card in crew.task_cards(words)]


# A question's other fields, but for `lang`, are the arguments.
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
    "puzzle": puzzles.puzzle,
    "hint": puzzles.hint,
    "key": puzzles.key,
    "seat": seat.seat,
    "partner": seat.partner,
    "seat-hint": seat.seat_hint,
    "find": _find,
    "open": _open,
    "save": _save,
}


def answer(text: str) -> str:
    """`{"answer": ...}`, or `{"error": ...}` for a player. Each sentence is as its spans."""
    language = spoken()
    try:
        question = json.loads(text)
        language = first_known([question.pop("lang", "")]) or language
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
