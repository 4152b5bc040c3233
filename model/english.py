"""Lists, counts and sentences in plain English. Nothing here knows the game."""

from collections.abc import Iterable


def listing(items: Iterable[object], joint: str = "and") -> str:
    *others, last = list(map(str, items)) or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last


def count_of(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def amount_words(low: int, high: int | None) -> str:
    if high is None:
        return f"at least {low}"
    if low == high:
        return f"exactly {low}" if low else "no"
    return f"{low} to {high}" if low else f"at most {high}"


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:].removesuffix('.')}."


def suggestion(word: str, known: Iterable[str]) -> str:
    """A "did you mean" to append to a message, or nothing."""
    from difflib import get_close_matches

    close = get_close_matches(word[:80], list(known), n=1)
    return f"; did you mean {close[0]}?" if close else ""


def percent(share: float) -> str:
    """A share must not be rounded to none or all."""
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"
