"""The logbooks, their special rules and the task cards, as JSON."""

import json
import pkgutil
from functools import cache
from typing import Any


@cache
def read_table(name: str) -> list[dict[str, Any]]:
    # pkgutil imports in a fraction of the time that importlib.resources takes.
    rows = json.loads(pkgutil.get_data(__name__, f"{name}.json") or b"")
    return [{k: tuple(v) if isinstance(v, list) else v for k, v in row.items()} for row in rows]
