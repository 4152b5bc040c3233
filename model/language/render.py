"""Turns a message into spans, in the words of one catalogue. See docs/CONTRIBUTING.md."""

from __future__ import annotations

import json
import pkgutil
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

from crew.model.cards import BIT
from crew.model.language.message import Argument, Figure, Message, Seat, Verbatim

Kind: TypeAlias = Literal["text", "strong", "code", "card", "name"]
# A sentence, or its forms: by the name of an argument, and then by that argument's value.
Entry: TypeAlias = "str | Mapping[str, Mapping[str, Entry]]"
PARTS = r"(`|\*\*|\{~\w+\}|\{[A-Za-z]\w*(?::[\w-]+)*\})"
_JOINTS = ("and", "or", "comma", "space")


class Span(NamedTuple):
    kind: Kind
    text: str


class _Particle(Span):
    """It is put into words last, once the text before it is known."""


class Language:
    """The catalogue is read when the first sentence is needed."""

    you: int | None = None  # the seat that is spoken to

    def __init__(self, code: str) -> None:
        self.code = code

    def addressing(self, seat: int | None) -> Language:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), entries=self.entries, you=seat)
        return twin

    def __getstate__(self) -> dict[str, str]:
        """Another process reads the catalogue for itself."""
        return {"code": self.code}

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        found: dict[str, Entry] = json.loads(pkgutil.get_data(__name__, f"{self.code}.json") or b"")
        return found

    def text(self, said: Argument) -> str:
        return "".join([f"`{text}`" if kind == "code" else text for kind, text in self.spans(said)])

    def spans(self, said: Argument) -> list[Span]:
        """Neighbours of one kind of text are joined."""
        found: list[Span] = []
        for span in self._spans(said, ()):
            if isinstance(span, _Particle):
                if found and (stem := self.entries.get(f"particle.{span.text}.{found[-1].text}")):
                    found[-1] = Span(found[-1].kind, str(stem))  # 나 is 내 before 가
                span = Span(span.kind, self._particle(span.text, found))
            if found and found[-1].kind == span.kind and span.kind not in ("card", "name"):
                found[-1] = Span(span.kind, found[-1].text + span.text)
            elif span.text:
                found.append(span)
        return found

    def _particle(self, name: str, before: Sequence[Span]) -> str:
        """Its form goes by how the text before it sounds, as in Korean."""
        text = unicodedata.normalize("NFD", "".join(span.text for span in before[-12:]).lower())
        sounds = self._forms(f"particle.{name}")
        sound = next(
            s for s in sounds if s == "other" or re.search(self._plain(f"sound.{s}"), text)
        )
        return self.filled(f"particle.{name}", {"sound": sound}, ())[0].text

    def _plain(self, key: str) -> str:
        return str(self.entries[key])

    def _forms(self, key: str) -> list[str]:
        entry = self.entries[key]
        return [] if isinstance(entry, str) else [*next(iter(entry.values()))]

    def _number(self, digits: str) -> list[Span]:
        marks = {ord(","): self._plain("thousands"), ord("."): self._plain("decimal")}
        return [Span("text", digits.translate(marks))]

    def _large(self, count: int) -> list[Span]:
        """Languages group the digits in threes, or in fours."""
        powers = [int(power) for power in self._forms("large") if power.isdigit()]
        power = max((each for each in powers if 10**each <= count), default=0)
        number = Figure(count / 10**power, int(bool(count % 10**power)))
        return self.filled("large", {"number": number, "power": power}, ())

    def _spans(self, value: Argument, forms: Sequence[str]) -> list[Span]:
        match value:
            case Sentence():
                return self._spans(value.message, forms)
            case str():
                return [Span("card" if value in BIT else "text", value)]
            case Message(key, arguments):
                return self.filled(key, dict(arguments), forms)
            case Verbatim(text):
                return [Span("text", text)]
            case Seat(number, name) if number == self.you:
                return self.filled("name.you", {"player": Seat(-1, name)}, ())
            case Seat(_, name):
                return [Span("name", name if isinstance(name, str) else self.text(name))]
            case Figure(number, places):
                return self._number(f"{number:,.{places}f}")
            case int():
                return self._large(value) if "large" in forms else self._number(f"{value:,}")
            case float():
                # A part must not be rounded to none or all.
                part = min(max(value, 0.01), 0.99) if 0 < value < 1 else value
                return self.filled("percent", {"number": round(100 * part)}, ())
        return self._listed(value, forms)

    def _listed(self, items: tuple[Argument, ...], forms: Sequence[str]) -> list[Span]:
        joint = next((form for form in forms if form in _JOINTS), "and")
        others = [form for form in forms if form != joint]
        found: list[Span] = []
        for at, item in enumerate(items):
            if at:
                between = joint if joint == "space" or at == len(items) - 1 else "comma"
                found += self.filled(f"list.{between}", {}, ())
            found += self._spans(item, others)
        return found

    def filled(self, key: str, values: Mapping[str, Argument], forms: Sequence[str]) -> list[Span]:
        entry = self.entries[key]
        while not isinstance(entry, str):
            ((name, cases),) = entry.items()
            names = forms if name == "form" else _case_names(values[name], self.you)
            entry = cases[next((each for each in names if each in cases), "other")]
        found: list[Span] = []
        kind: Kind = "text"
        for at, part in enumerate(re.split(PARTS, entry)):
            if part in ("`", "**"):
                kind = "text" if kind != "text" else "code" if part == "`" else "strong"
            elif at % 2 and part[1] == "~":
                found.append(_Particle(kind, part[2:-1]))
            elif at % 2:
                spans = self._slot(part[1:-1].split(":"), values)
                plain = ("text", "card", "name") if kind == "code" else ("text",)
                found += [
                    each._replace(kind=kind) if each.kind in plain else each for each in spans
                ]
            else:
                found.append(Span(kind, part))
        return found

    def _slot(self, slot: Sequence[str], values: Mapping[str, Argument]) -> list[Span]:
        name, *forms = slot
        if name in BIT:
            return [Span("card", name)]
        value = values[name.lower()]
        spans = [span for span in self._spans(value, forms) if span.text]
        if name[0].isupper() and spans and spans[0].kind == "text" and type(value) is not Verbatim:
            spans[0] = Span("text", spans[0].text[0].upper() + spans[0].text[1:])
        return spans


def _case_names(value: Argument, you: int | None) -> tuple[str, ...]:
    """The forms that `value` picks, the most particular first."""
    match value:
        case Message(key):
            return (key,)
        case bool():
            return ("yes" if value else "no",)
        case str():
            return (value,)
        case Seat(number):
            return ("you",) * (number == you)
        case Verbatim() | Figure() | float():
            return ()
    count = value if isinstance(value, int) else len(value)
    return (str(count), "one") if count == 1 else (str(count),)


ENGLISH = Language("en")
_speaking = ContextVar("speaking", default=ENGLISH)


def spoken() -> Language:
    """That of the screens."""
    return _speaking.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _speaking.set(language)
    try:
        yield
    finally:
        _speaking.reset(token)


class Sentence(str):
    """What an answer's field holds: text for programs, with the `message` for the screens."""

    message: Message
    _language: Language | None

    def __new__(cls, message: Message, language: Language | None = None) -> Sentence:
        sentence = super().__new__(cls, (language or ENGLISH).text(message))
        sentence.message, sentence._language = message, language
        return sentence

    def __reduce__(self) -> tuple[Any, ...]:
        return Sentence, (self.message, self._language)
