"""The library's keyword `lang`: an answer is worked out once, and then put into a language."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

from crew.model.errors import Refusal, literal, quoted
from crew.model.language.choice import codes, language_of
from crew.model.language.message import Message, say
from crew.model.language.render import Language, Sentence, speaking

P = ParamSpec("P")
T = TypeVar("T")


def with_lang(function: Callable[P, T]) -> Callable[P, T]:
    """Acts on the `lang` that `function` declares: for what it writes, returns and raises."""

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        if (lang := kwargs.get("lang")) is None:
            return function(*args, **kwargs)
        with speaking(language := language_of(cast("str", lang))):
            try:
                return cast("T", translated(function(*args, **kwargs), language))
            except Refusal as error:
                error.language = language
                raise

    return call


def translated(value: Any, language: Language) -> Any:
    """`value`, with each `Sentence` at any depth in `language`."""
    if isinstance(value, Sentence):
        return Sentence(value.message, language)
    if type(value) is dict:
        return {key: translated(each, language) for key, each in value.items()}
    if type(value) in (tuple, list):
        return type(value)(translated(each, language) for each in value)
    if not is_dataclass(value) or isinstance(value, type):
        return value
    old = {field.name: getattr(value, field.name) for field in fields(value) if field.init}
    new = {name: each for name, each in translated(old, language).items() if each != old[name]}
    return replace(value, **new) if new else value


def no_such_language(name: str) -> Message:
    return say("input.no-such-language", given=quoted(name), codes=map(literal, codes()))
