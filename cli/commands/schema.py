import json
from typing import Annotated

import typer

from crew.cli.output import Misuse
from crew.cli.schemas import NAMES, schema_of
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
    if name not in NAMES:
        raise Misuse(say("usage.no-schema", name=quoted(name), names=map(Verbatim, NAMES)))
    print(json.dumps(schema_of(name), indent=2))
