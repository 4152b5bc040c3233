import json
from typing import Annotated

import typer

from crew.cli.output import Misuse
from crew.cli.schemas import NAMES, schema_of
from crew.model.errors import quoted
from crew.model.language.message import Verbatim, say


def schema(name: Annotated[str, typer.Argument(metavar="NAME", hidden=True)]) -> None:
    """Example:
    crew schema check
    """
    if name not in NAMES:
        raise Misuse(say("usage.no-schema", name=quoted(name), names=map(Verbatim, NAMES)))
    print(json.dumps(schema_of(name), indent=2))
