"""Writes cli/web/records.d.ts: the records that the scripts get, as `as_json` writes them."""

import sys
from collections.abc import Sequence
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from crew.cli.app.api import seat
from crew.cli.app.api.catalogue import Box
from crew.cli.app.api.games import Opened
from crew.cli.app.api.help import Help
from crew.cli.app.api.state import State
from crew.cli.app.api.views import Part
from crew.model.language.message import Message, Seat, Verbatim
from crew.model.language.render import Sentence
from crew.model.shapes import members

PLAIN = {
    **dict.fromkeys((Message, Sentence, Verbatim), "Words"),
    **{str: "string", Seat: "string", int: "number", float: "number", bool: "boolean"},
    **{type(None): "null", Any: "unknown", object: "unknown"},
}
HEAD = """// Written by tests/tools/script_types.py.
import type * as Kept from "../app/ui/types.js";

export type Card = string;
/** Plain text, or a kind and its text. */
export type Span = string | ["strong" | "code" | "card" | "name", string];
export type Words = Span[];
"""
records = {}


def script_type(kind):
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return f"Kept.{inner[1]}"
    if origin is Literal:
        return " | ".join(f'"{each}"' for each in inner)
    if origin in (Union, UnionType):
        return " | ".join(dict.fromkeys(map(script_type, inner)))
    if origin is dict:
        return f"Record<{script_type(inner[0])}, {script_type(inner[1])}>"
    if origin in (Sequence, list) or inner[-1:] == (...,):
        return f"Array<{script_type(inner[0])}>"
    if origin is tuple:
        return f"[{', '.join(map(script_type, inner))}]"
    if kind in PLAIN:
        return PLAIN[kind]
    if kind not in records:
        records[kind] = ""
        kinds = ((m.key, Annotated[m.kind, *m.marks] if m.marks else m.kind) for m in members(kind))
        fields = "".join(f"  {key}: {script_type(each)};\n" for key, each in kinds)
        records[kind] = f"\nexport interface {kind.__name__} {{\n{fields}}}\n"
    return kind.__name__


if __name__ == "__main__":
    for root in (Box, Help, Opened, Part, seat.Seat, State):
        script_type(root)
    Path(sys.argv[1]).write_text(HEAD + "".join(records.values()))
