"""The one table of questions, for the commands, the batch and the app."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import crew
from crew.model.answers import MOST_SAMPLES
from crew.model.deal import Deal
from crew.model.errors import DealError, Place, Refusal, quoted, suggestion
from crew.model.formats import json_syntax
from crew.model.formats.checks import MOST_BYTES, too_large
from crew.model.formats.json_reader import deal_from_json, deal_warning, record_id
from crew.model.formats.json_values import read_flag, read_integer, read_string, refuse
from crew.model.formats.json_writer import Json, about, to_json
from crew.model.language.choice import first_known
from crew.model.language.message import Message, Verbatim, say
from crew.model.language.render import Sentence
from crew.model.translating import no_such_language
from crew.solver.clock import TIME_LIMIT
from crew.solver.engines.choice import Engine
from crew.solver.solve import solve_in_bulk


class Asking(NamedTuple):
    """It is answered by the library's function of the same name."""

    options: tuple[str, ...]
    doing: Message
    outcome: str = "verdict"  # the answer's attribute that settles the exit status


_SAMPLED = ("time_limit", "samples", "seed")
QUESTIONS = {
    "solve": Asking(("engine", "explain", "shortest", *_SAMPLED), say("progress.solving")),
    "check": Asking((), say("progress.answering"), "status"),
    "moves": Asking(("time_limit",), say("progress.cards")),
    "why": Asking(("time_limit",), say("progress.why")),
    "review": Asking(("fair", "threads", *_SAMPLED), say("progress.reviewing"), "outcome"),
    "draft": Asking(("time_limit", "reopen"), say("progress.drafting")),
    "advise": Asking(("seat", "terrain", "threads", *_SAMPLED), say("progress.advising"), "status"),
}

_encode = json.JSONEncoder(check_circular=False).encode


class Options(NamedTuple):
    """What is asked, and how. A record may set those in `RECORD_OPTIONS` for itself."""

    ask: str = "solve"
    engine: Engine = "auto"
    time_limit: float | None = TIME_LIMIT
    rules: Sequence[str] = ()
    reopen: bool = False
    explain: bool = False  # it takes longer than most verdicts
    shortest: bool = False
    samples: int | None = None
    seed: int = 0
    fair: bool = False
    seat: int | str | None = None  # a record's "as"
    terrain: int | None = None
    threads: int | None = None
    lang: str | None = None  # of the JSON


@dataclass(frozen=True, slots=True)
class BadInput:
    """In place of an answer. `line` is the input's, and `place` the path to the field at fault."""

    error: str
    line: int | None = None
    place: Place | None = None


class Printed(NamedTuple):
    """Workers send text, which is cheap to pass on."""

    outcome: str  # "error", "in doubt", "advised", or the answer's verdict, status or outcome
    text: str
    warning: Message | None = None


def ask(deal: Deal, options: Options, *, json_only: bool = False) -> Any:
    """The library loads a function's module on first use, so no question pays for the others."""
    given = {name: getattr(options, name) for name in QUESTIONS[options.ask].options}
    if json_only and options.ask == "solve":
        return solve_in_bulk(deal, **given, ruled=False)
    return getattr(crew, options.ask)(deal, **given)


def answer_question(text: str, defaults: Options, line: int | None = None) -> Printed:
    """What the command prints with `--json` for the record in `text`, and the record's id.

    A bad record is answered with its error, which names `line` as the place of the record.
    """
    try:
        deal, stated = read_record(text, defaults.rules)
        options = _options(defaults, stated) if stated else defaults
        fields = to_json(ask(deal, options, json_only=True), lang=options.lang)
    except DealError as error:
        return refusal(error, line, record_id(text), _record_lang(text) or defaults.lang)
    outcome = fields.get("verdict") or fields.get("status") or fields.get("outcome", "advised")
    in_time = not fields["odds"]["undecided"] if "odds" in fields else "wins_if" in fields
    if outcome == "unknown" and in_time:
        outcome = "in doubt"  # for want of facts, not of time
    fields = about(deal, named=True) | fields
    return Printed(outcome, _encode(fields), deal_warning(deal))


def refusal(
    error: DealError, line: int | None, name: str | int | None = None, lang: str | None = None
) -> Printed:
    return Printed("error", json.dumps({"id": name, **error_json(placed(error, line), lang)}))


def _record_lang(text: str) -> str | None:
    """Of a record that may be broken, if it can be made out."""
    with suppress(KeyError, DealError):
        return _read_lang(json_syntax.members(text)["lang"][0], ())
    return None


def placed(error: DealError, line: int | None) -> DealError:
    """Counted from the input's first line, not that of the record which starts on `line`."""
    return error.at(line=line and line + (error.line or 1) - 1)


def warning_on(line: int, warning: Message) -> Message:
    return say("batch.warning", line=Verbatim(str(line)), warning=warning)


def error_json(error: Refusal, lang: str | None = None) -> Json:
    line, place = (error.line, error.place) if isinstance(error, DealError) else (None, ())
    return to_json(BadInput(Sentence(error.said), line, place or None), lang=lang)


def read_record(text: str, rules: Sequence[str] = ()) -> tuple[Deal, dict[str, object]]:
    """The deal in a record, and the options beside it, which are not yet checked."""
    if len(text) > MOST_BYTES:
        raise too_large("record")
    record, stated = json_syntax.loads(text), {}
    if isinstance(record, dict):
        for key in RECORD_OPTIONS:
            if (value := record.pop(key, None)) is not None:
                stated[key] = value
    return deal_from_json(record, tuple(map(str, rules))), stated


def takers(key: str) -> list[str]:
    """The questions that a record's key is for."""
    return [name for name, question in QUESTIONS.items() if _option(key) in question.options]


def _option(key: str) -> str:
    return "seat" if key == "as" else key


def _options(options: Options, stated: dict[str, object]) -> Options:
    for key, value in stated.items():
        try:
            options = options._replace(**{_option(key): RECORD_OPTIONS[key](value, (key,))})
            if key not in FOR_ALL and value is not False and options.ask not in takers(key):
                names, asked = map(Verbatim, takers(key)), Verbatim(options.ask)
                raise DealError(say("batch.other-question", takers=names, asked=asked))
        except DealError as error:
            raise error.at((key,), field=key) from None
    return options


def _read_question(value: object, place: Place) -> str:
    if (name := read_string(value, place).strip().lower()) not in QUESTIONS:
        known = say("batch.questions", names=map(Verbatim, QUESTIONS))
        error = DealError(say("batch.no-such-question", name=quoted(name)), place)
        raise error.noting(suggestion(name, QUESTIONS) or known)
    return name


def _read_lang(value: object, place: Place) -> str:
    if not (language := first_known([name := read_string(value, place)])):
        raise DealError(no_such_language(name), place)
    return language.code


def _read_samples(value: object, place: Place) -> int:
    wanted = say("batch.a-sample-count", most=MOST_SAMPLES)
    if not 1 <= (samples := read_integer(value, place, wanted)) <= MOST_SAMPLES:
        refuse(samples, wanted, place)
    return samples


def _read_player(value: object, place: Place) -> int | str:
    if isinstance(value, str):
        return read_string(value, place)
    return read_integer(value, place, say("batch.a-player"))


FOR_ALL = ("ask", "lang")  # the keys that go with any question
# "ask" is first, because it decides which of the others fit.
RECORD_OPTIONS: dict[str, Callable[[object, Place], Any]] = {
    "ask": _read_question,
    "lang": _read_lang,
    "reopen": read_flag,
    "explain": read_flag,
    "samples": _read_samples,
    "seed": read_integer,
    "fair": read_flag,
    "as": _read_player,
    "terrain": read_integer,
}
