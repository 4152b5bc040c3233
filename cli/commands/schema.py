import json
import pkgutil
import re
from typing import Annotated

import typer

from crew.cli.output import Misuse
from crew.model.errors import quoted
from crew.model.language.message import Verbatim, say


def schema(name: Annotated[str, typer.Argument(metavar="NAME", hidden=True)]) -> None:
    """Print the JSON Schema of a deal or an answer.

    NAME is a command, for what it prints with --json: solve, why, draft, check, moves, review,
    advise, deal, missions, tasks, rules, crosscheck, survey, bench, submarine-show or
    submarine-solve. Or it is record, for a line given to `crew batch`, or error.

    Example:
      crew schema check
    """
    whole = json.loads(pkgutil.get_data("crew.cli", "schema.json") or b"")
    names, parts = _references(whole["anyOf"]), whole["$defs"]
    if name not in names:
        raise Misuse(say("usage.no-schema", name=quoted(name), names=map(Verbatim, names)))
    needed = [name]
    for part in needed:
        needed += [other for other in _references(parts[part]) if other not in needed]
    alone = {
        "$schema": whole["$schema"],
        "$ref": f"#/$defs/{name}",
        "$defs": {part: parts[part] for part in needed},
    }
    print(json.dumps(alone, indent=2))


def _references(part: object) -> list[str]:
    return list(dict.fromkeys(re.findall(r'"#/\$defs/([\w-]+)"', json.dumps(part))))
