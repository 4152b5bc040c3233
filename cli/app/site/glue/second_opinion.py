"""Fetches python-sat when it is first imported. Few deals outlast the search and need it."""

import importlib
import sys

from crew_host import unpack_sat


class _Finder:
    def find_spec(self, name: str, *_: object) -> None:
        """Leaves the finding to the usual finders, which come after this one."""
        if name in ("pysat", "pysolvers") and unpack_sat():
            importlib.invalidate_caches()


def install() -> None:
    sys.meta_path.insert(0, _Finder())
