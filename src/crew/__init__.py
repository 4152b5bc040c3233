"""Decide whether a mission of The Crew can be won with all hands open.

The names in `__init__.pyi` are the library, with the attributes that docs/library.md lists. Other
attributes and the sub-packages are internal and may change. A name's module is loaded on first
use, so that a short run pays only for what it needs.
"""

import pkgutil
import re
from importlib import import_module

__version__ = "2.0.0"

_STUB = (pkgutil.get_data(__name__, "__init__.pyi") or b"").decode()
_HOMES = {name: home for home, name in re.findall(r"^from (\S+) import (\w+)", _STUB, re.M)}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'crew' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(_HOMES[name]), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
