"""Lists of numbers such as `1-50` or `3,5-7`."""

import re

import typer

_RANGE = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")
_DASH = re.compile(r"\s*[-\N{EN DASH}]\s*")


def parse_ranges(text: str, *, least: int, most: int, option: str) -> list[int]:
    """The numbers that `text` names, rising and each once. Errors name the `option`."""

    def refusal(problem: str) -> typer.BadParameter:
        return typer.BadParameter(problem, param_hint=f"'{option}'")

    numbers: set[int] = set()
    for part in _DASH.sub("-", text).replace(",", " ").split() or [""]:
        if not (found := _RANGE.fullmatch(part)):
            raise refusal(f"{part!r} is not a number or a range such as {least}-{most}")
        first, last = int(found[1]), int(found[2] or found[1])
        if first > last:
            raise refusal(f"{part} runs backwards; write {last}-{first}")
        if first < least or last > most:
            raise refusal(f"{part} is not within {least}-{most}")
        numbers.update(range(first, last + 1))
    return sorted(numbers)
