"""Stand-ins for English, so that a test checks what is said and not how."""

import re
from functools import cache

import pytest

from crew.model.language.choice import language_of
from crew.model.language.message import Message, say, within
from crew.model.language.render import ENGLISH, Language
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
    """A language, with a list of the messages that were put into words."""

    def __init__(self, language=ENGLISH):
        super().__init__(language.code)
        self.entries, self.heard = language.entries, []

    def filled(self, key, values, forms):
        self.heard.append(Message(key, tuple(values.items())))
        return super().filled(key, values, forms)


def templates(entry):
    """Each form of an entry."""
    if isinstance(entry, str):
        return [entry]
    return [each for cases in entry.values() for case in cases.values() for each in templates(case)]


KOREAN, GERMAN = OTHERS = language_of("ko"), language_of("de")
in_each_language = pytest.mark.parametrize("language", OTHERS, ids=lambda each: each.code)


def sentences(language):
    """A catalogue's entries, less what only that language's grammar needs."""
    return {key: language.entries[key] for key in ENGLISH.entries}


def latin_words(text):
    """What stands in backticks is for typing."""
    return set(re.findall(r"[A-Za-z\xc0-\xff]{2,}", re.sub(r"(?s)`.*?`", " ", text).lower()))


@cache
def own_words(code):
    forms = (each for entry in sentences(language_of(code)).values() for each in templates(entry))
    return latin_words(re.sub(r"\{[\w:~-]+\}", " ", " ".join(forms)))


def english_left(screen, *typed, language=KOREAN):
    """The Latin words on a screen that are neither of its catalogue nor were `typed`."""
    given = {word for text in typed for word in latin_words(str(text).replace("`", " "))}
    return latin_words(screen) - given - own_words(language.code)


def card_label(card, *marks):
    """What a screen reader calls a card on the page."""
    name = say("page.card", suit=PLANET_NINE.suit(card[0]), rank=int(card[1]))
    return told("label.several", labels=[name, *(say(f"page.card.{mark}") for mark in marks)])
