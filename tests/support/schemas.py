"""Validators for the schemas that `crew schema` prints."""

import json
from functools import cache

from jsonschema import Draft202012Validator

from support.command import run


@cache
def published(name):
    return Draft202012Validator(json.loads(run("schema", name).stdout))


@cache
def strict(name):
    """Also refuses the fields and values that the schema allows only for later releases."""
    return Draft202012Validator(_closed(_tightened(published(name).schema)))


def _closed(schema):
    return schema | {"unevaluatedProperties": False}


def _tightened(schema):
    """Closes each value where it is used, since a definition may be the base of a larger one."""
    schema = dict(schema)
    if "examples" in schema:
        schema["enum"] = [*schema["examples"], None]
    for key, inner in schema.items():
        if key == "$defs":
            schema[key] = {name: _tightened(part) for name, part in inner.items()}
        elif key == "properties":
            schema[key] = {name: _closed(_tightened(part)) for name, part in inner.items()}
        elif key in ("items", "additionalProperties") and inner:
            schema[key] = _closed(_tightened(inner))
        elif key == "anyOf":
            schema[key] = list(map(_tightened, inner))
    return schema
