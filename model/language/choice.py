"""Which languages there are: one for each catalogue in this folder."""

import os
import re
from collections.abc import Iterable
from functools import cache

from crew.model.language.render import ENGLISH, Language


@cache
def codes() -> tuple[str, ...]:
    """English comes first."""
    files = map(os.path.splitext, os.listdir(os.path.dirname(__file__)))
    found = (code for code, kind in files if kind == ".json" and code != ENGLISH.code)
    return (ENGLISH.code, *sorted(found))


@cache
def _language(code: str) -> Language:
    return ENGLISH if code == ENGLISH.code else Language(code)


def first_known(names: Iterable[str]) -> Language | None:
    """A name may be a locale's, such as `de_AT.UTF-8` or `ko-KR`."""
    wanted = (re.split("[^a-z]", name.strip().lower())[0] for name in names)
    return next((_language(code) for code in wanted if code in codes()), None)


def language_of(lang: str) -> Language:
    if not isinstance(lang, str):
        raise TypeError(f"lang is a code such as 'de', not {type(lang).__name__}")
    if not (language := first_known([lang])):
        raise ValueError(f"lang is one of {', '.join(codes())}, not {lang!r}")
    return language
