"""`pytest` runs the quick tier, and `pytest --long` everything."""

import os


def long_run():
    """tests/conftest.py sets this before any test is loaded."""
    return bool(os.environ.get("CREW_LONG"))


def tier(quick, long):
    """How much of a sweep to run."""
    return long if long_run() else quick
