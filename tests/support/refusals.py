"""Checks what an error says by its keys and arguments."""

import pytest

import crew
from crew.model.language.message import Message, Seat, Verbatim
from crew.model.language.render import ENGLISH
from support.words import messages


def refusal(call, *args, **options):
    with pytest.raises(crew.DealError) as caught:
        call(*args, **options)
    return caught.value


def plain(value):
    """An argument as a test writes it: a name or a seat, text without quotes, a bare count."""
    match value:
        case Seat(number, name):
            return name if isinstance(name, str) else number
        case Verbatim(text):
            return text.strip("'")
        case Message(_, ((_, only),)) | Message("fault.task-by-id", (("id", only), _)):
            return plain(only)
        case Message(key):
            return key
        case tuple():
            return tuple(map(plain, value))
    return value


def assert_says(said, cause):
    """`cause` is a key, a message with some of its arguments in `plain` form, or a list of such."""
    found = [(m.key, {name: plain(value) for name, value in m.arguments}) for m in messages(said)]
    for (_, given), message in zip(found, messages(said), strict=True):
        if "example" in given:
            given["example"] = ENGLISH.text(message.argument("example"))
    for wanted in cause if isinstance(cause, list) else [cause]:
        key, arguments = Message(wanted) if isinstance(wanted, str) else wanted
        assert any(k == key and given | dict(arguments) == given for k, given in found), found


def assert_refused(text, line, cause):
    error = refusal(crew.parse, text)
    assert error.line == line
    assert_says(error, cause)
