"""Stand-ins for English, so that a test checks what is said and not how."""

import re
from functools import cached_property

from crew.model.language.message import Message, say, within
from crew.model.language.render import ENGLISH, PARTS, Language
from crew.model.missions.editions import PLANET_NINE


def messages(said):
    """Every message at any depth in a message, an answer's sentence, an error or a list of them."""
    said = getattr(said, "said", None) or getattr(said, "message", said)
    if type(said) in (list, tuple):
        return [message for each in said for message in messages(each)]
    return [each for each in within(said) if isinstance(each, Message)]


def keys(said):
    return {message.key for message in messages(said)}


def told(key, /, **arguments):
    """The words by which to find a message in a layout."""
    return ENGLISH.text(say(key, **arguments))


def text_of(spans):
    """A message in a page's data, as `ENGLISH.text` gives it."""
    parts = (("text", span) if isinstance(span, str) else span for span in spans)
    return "".join(f"`{text}`" if kind == "code" else text for kind, text in parts)


class Listener(Language):
    """English, with a list of the messages that were put into words."""

    def __init__(self):
        super().__init__("en")
        self.entries, self.heard = ENGLISH.entries, []

    def filled(self, key, values, forms):
        self.heard.append(Message(key, tuple(values.items())))
        return super().filled(key, values, forms)


def templates(entry):
    """Each form of an entry."""
    if isinstance(entry, str):
        return [entry]
    return [each for cases in entry.values() for case in cases.values() for each in templates(case)]


def _disguised(entry):
    if not isinstance(entry, str):
        return {by: {n: _disguised(e) for n, e in cases.items()} for by, cases in entry.items()}
    parts, code = re.split(PARTS, entry), False
    for at, part in enumerate(parts):
        code ^= part == "`"
        if not code and at % 2 == 0:
            parts[at] = re.sub("[A-Za-z]", lambda c: chr(0x430 + ord(c[0].lower()) - 97), part)
        elif not code and part.startswith("{") and "card" in part:
            parts[at] += "\u044f"  # as a Korean particle is joined to its card
    return "".join(parts)


class _Pseudo(Language):
    """The catalogue in Cyrillic letters. What stands in backticks is for typing, so it stays."""

    @cached_property
    def entries(self):
        return {key: _disguised(entry) for key, entry in ENGLISH.entries.items()}


PSEUDO = _Pseudo("pseudo")


def english_left(screen, *typed):
    """The Latin words on a screen in `PSEUDO`, but for code and for what was `typed`."""

    def words(text):
        return set(re.findall(r"[A-Za-z]{2,}", re.sub(r"(?s)`.*?`", " ", text).lower()))

    return words(screen) - {word for text in typed for word in words(str(text).replace("`", " "))}


def card_label(card, *marks):
    """What a screen reader calls a card on the page."""
    name = say("page.card", suit=PLANET_NINE.suit(card[0]), rank=int(card[1]))
    return told("label.several", labels=[name, *(say(f"page.card.{mark}") for mark in marks)])
