"""How a record looks in JSON. The writer, the schemas and the scripts' types all read this.

Each public field is a key, and so is each property whose type has one of these marks.
"""

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from typing import Annotated, Any, NamedTuple, TypeAlias, TypeVar, get_args, get_origin
from typing import get_type_hints as hints

T = TypeVar("T")

InJson: TypeAlias = Annotated[T, "shown"]
IfAny: TypeAlias = Annotated[T, "optional"]  # left out at its default, or if it is None
Inline: TypeAlias = Annotated[T, "inline"]  # its keys stand among those of its owner
Internal: TypeAlias = Annotated[T, "internal"]


class Key(NamedTuple):
    """In place of the field's name."""

    name: str


class Via(NamedTuple):
    """What is written in place of a number."""

    change: Callable[[Any], float]


class Member(NamedTuple):
    name: str
    key: str
    kind: Any
    marks: tuple[object, ...]
    default: object


def members(record: Any) -> list[Member]:
    """Of a dataclass, a generic one with its arguments, or a named tuple."""
    cls = get_origin(record) or record
    given = dict(zip(getattr(cls, "__parameters__", ()), get_args(record), strict=False))
    kinds = hints(cls, include_extras=True)
    defaults = {f.name: f.default for f in fields(cls)} if is_dataclass(cls) else {}
    found = {name: given.get(kinds[name], kinds[name]) for name in defaults or kinds}
    for name, each in vars(cls).items():
        if isinstance(each, property):
            kind = hints(each.fget, include_extras=True)["return"]
            if {"shown", "optional"} & set(getattr(kind, "__metadata__", ())):
                found[name] = kind
    listed = []
    for name, kind in found.items():
        marks = getattr(kind, "__metadata__", ())
        if "internal" not in marks and not name.startswith("_"):
            key = next((mark.name for mark in marks if isinstance(mark, Key)), name)
            default = None if (value := defaults.get(name)) is MISSING else value
            listed.append(Member(name, key, kind.__origin__ if marks else kind, marks, default))
    return listed
