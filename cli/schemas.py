"""JSON Schemas. Those of the answers come from their types, and a deal's from deal.schema.json."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, is_dataclass
from importlib.resources import files
from inspect import cleandoc
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import crew
from crew.cli.questions import FOR_ALL, QUESTIONS, RECORD_OPTIONS, BadInput, takers
from crew.cli.runs.survey.tally import Census
from crew.model.formats.json_writer import About, Json
from crew.model.shapes import IfAny, members
from crew.model.submarine.position import Answer
from crew.model.submarine.writer import PositionFile


@dataclass
class _Proved:
    proof: IfAny[crew.Proof | None] = None


@dataclass
class _Named:
    id: IfAny[str | int | None] = None


# What each command prints: a type, and records whose keys may stand beside its own.
_PRINTED: dict[str, tuple[Any, ...]] = {
    "error": (BadInput, _Named),
    **{name: (get_type_hints(getattr(crew, name))["return"], About) for name in QUESTIONS},
    "solve": (crew.Result, About, _Proved),
    "missions": (tuple[crew.Mission, ...] | crew.Mission,),
    "tasks": (tuple[crew.TaskCard, ...],),
    "rules": (crew.ReadingTable, About),
    "crosscheck": (crew.CrosscheckReport, BadInput),
    "survey": (Census,),
    "bench": (crew.BenchReport,),
    "submarine-show": (PositionFile,),
    "submarine-solve": (Answer,),
}
NAMES = ("deal", "record", *_PRINTED)
_SCALARS = {bool: "boolean", int: "integer", float: "number", str: "string", type(None): "null"}


def schema_of(name: str) -> Json:
    parts = json.loads(files("crew.cli").joinpath("deal.schema.json").read_bytes())
    parts["deal"] = _link("deal-fields") | {"unevaluatedProperties": False}
    parts["record"] = parts["deal"] | _options(parts["options"]["properties"])
    if name in _PRINTED:
        kind, *beside = _PRINTED[name]
        parts[name] = _object(kind, parts) if is_dataclass(kind) else _shape(kind, parts)
        for record in beside:
            parts[name]["properties"] |= _object(record, parts)["properties"]
    needed = [name]
    for part in needed:
        linked = re.findall(r'"#/\$defs/([\w-]+)"', json.dumps(parts[part]))
        needed += [other for other in dict.fromkeys(linked) if other not in needed]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **_link(name),
        "$defs": {part: parts[part] for part in needed},
    }


def _link(name: str) -> Json:
    return {"$ref": f"#/$defs/{name}"}


def _options(options: Json) -> Json:
    """Each option of a batch's record needs a question that takes it."""
    rules = [
        {
            "if": {"properties": {key: {"anyOf": [{"type": "null"}, {"const": False}]}}},
            "else": {"properties": {"ask": {"enum": [*takers(key), None]}}},
        }
        for key in RECORD_OPTIONS
        if key not in FOR_ALL
    ]
    return {"properties": {"ask": {"enum": [*QUESTIONS, None]}, **options}, "allOf": rules}


def _shape(kind: Any, parts: Json) -> Json:
    """Adds the records that it meets to `parts`."""
    origin, inner = get_origin(kind) or kind, get_args(kind)
    if origin is Annotated:
        return _shape(inner[0], parts)
    if origin is Literal:  # not an enum, since a later release may add a value
        return {"type": "string", "examples": list(inner)}
    if origin in (Union, UnionType):
        return {"anyOf": [_shape(each, parts) for each in inner]}
    if origin is tuple:
        return {"type": "array", "items": _shape(inner[0], parts)}
    if origin is Mapping:
        return {"type": "object", "additionalProperties": _shape(inner[1], parts)}
    if kind is crew.Deal:
        return _link("deal")
    if kind is crew.Task:
        keys = parts["stated-task"]["properties"] | parts["stated-task-card"]["properties"]
        return {"type": "object", "required": ["owner"], "properties": keys}
    if not is_dataclass(origin):
        return {"type": next(name for cls, name in _SCALARS.items() if issubclass(kind, cls))}
    if inner:
        return _object(kind, parts)
    parts[kind.__name__] = _object(kind, parts)
    return _link(kind.__name__)


def _object(record: Any, parts: Json) -> Json:
    properties, required = {}, []
    for member in members(record):
        if "inline" not in member.marks:
            properties[member.key] = _shape(member.kind, parts)
            required += [member.key] * ("optional" not in member.marks)
            continue
        inner, *nothing = get_args(member.kind) or [member.kind]
        found = _object(inner, parts)
        required += found["required"]
        for key, shape in found["properties"].items():
            properties[key] = {"anyOf": [shape, {"type": "null"}]} if nothing else shape
    told = " ".join(cleandoc((get_origin(record) or record).__doc__).split())
    about = {"description": told} if told.endswith(".") else {}
    return {**about, "type": "object", "required": required, "properties": properties}
