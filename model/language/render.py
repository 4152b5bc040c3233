"""Turns a message into spans, in the words of one catalogue. See docs/CONTRIBUTING.md."""

from __future__ import annotations

import json
import pkgutil
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

from crew.model.cards import BIT
from crew.model.language.message import Argument, Message, Seat, Verbatim

Kind: TypeAlias = Literal["text", "strong", "code", "card", "name"]
# A sentence, or its forms: by the name of an argument, and then by that argument's value.
Entry: TypeAlias = "str | Mapping[str, Mapping[str, Entry]]"
PARTS = r"(`|\*\*|\{[A-Za-z]\w*(?::[\w-]+)*\})"
_JOINTS = ("and", "or", "comma", "space")


class Span(NamedTuple):
    kind: Kind
    text: str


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
            if found and found[-1].kind == span.kind and span.kind not in ("card", "name"):
                found[-1] = Span(span.kind, found[-1].text + span.text)
            elif span.text:
                found.append(span)
        return found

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
            case int():
                return [Span("text", f"{value:,}".replace(",", str(self.entries["thousands"])))]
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
                found.append(Span("text", str(self.entries[f"list.{between}"])))
            found += self._spans(item, others)
        return found

    def filled(self, key: str, values: Mapping[str, Argument], forms: Sequence[str]) -> list[Span]:
        entry = self.entries[key]
        while not isinstance(entry, str):
            ((name, cases),) = entry.items()
            names = forms if name == "form" else _case_names(values[name], self.you)
            entry = next((cases[each] for each in names if each in cases), None) or cases["other"]
        found: list[Span] = []
        kind: Kind = "text"
        for at, part in enumerate(re.split(PARTS, entry)):
            if part in ("`", "**"):
                kind = "text" if kind != "text" else "code" if part == "`" else "strong"
            elif at % 2:
                spans = self._slot(part[1:-1].split(":"), values)
                plain = ("text", "card", "name") if kind == "code" else ("text",)
                found += [Span(kind, each.text) if each.kind in plain else each for each in spans]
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
        case Verbatim() | float():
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
    """What an answer's field holds: English for programs, with the `message` for the screens."""

    message: Message

    def __new__(cls, message: Message) -> Sentence:
        sentence = super().__new__(cls, ENGLISH.text(message))
        sentence.message = message
        return sentence

    def __reduce__(self) -> tuple[Any, ...]:
        return Sentence, (self.message,)
