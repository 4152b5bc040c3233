"""The logbooks and the task cards, as JSON."""

import json
import pkgutil
from typing import Any


def read_table(name: str) -> list[dict[str, Any]]:
    # pkgutil imports in a fraction of the time that importlib.resources takes.
    rows: list[dict[str, Any]] = json.loads(pkgutil.get_data(__name__, f"{name}.json") or b"")
    return rows
