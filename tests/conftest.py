import gc
import os
from collections import Counter
from importlib.util import find_spec

import pytest


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run the long tests and whole sweeps")
    parser.addoption(
        "--after-quick", action="store_true", help="with --long: skip what the quick tier has run"
    )


def pytest_configure(config):
    os.environ["CREW_LONG"] = "1" if config.getoption("long") else ""
    # The screens would follow the locale of whoever runs the tests.
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        os.environ.pop(name, None)
    os.environ["LANG"] = "C.UTF-8"


def pytest_collection_modifyitems(config, items):
    seen, kept, dropped = Counter(), [], []
    for item in items:
        seen[function := item.nodeid.partition("[")[0]] += 1
        mark = item.get_closest_marker("long")
        long = mark and seen[function] > mark.kwargs.get("after", 0)
        if config.getoption("long"):
            # A sweep that is sized by the tier has more to do now.
            grows = vars(item.module).keys() & {"tier", "long_run"}
            wanted = long or grows or not config.getoption("after_quick")
        else:
            wanted = not long
        (kept if wanted else dropped).append(item)
    config.hook.pytest_deselected(items=dropped)
    items[:] = kept


def pytest_collection_finish():
    """Brute force makes millions of tuples, and each sweep would walk all that is loaded."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def kernel():
    """Skips a test of the compiled search where it was not built. CI sets CREW_REQUIRE_KERNEL."""
    from crew.solver.engines.choice import kernel_present

    if not kernel_present():
        if os.environ.get("CREW_REQUIRE_KERNEL"):
            pytest.fail("CREW_REQUIRE_KERNEL is set, but the kernel is absent")
        pytest.skip("this install has no compiled kernel")


@pytest.fixture
def ortools():
    """Skips a test of CP-SAT where ortools has no wheel. CI sets CREW_REQUIRE_ORTOOLS."""
    if not find_spec("ortools"):
        if os.environ.get("CREW_REQUIRE_ORTOOLS"):
            pytest.fail("CREW_REQUIRE_ORTOOLS is set, but ortools is absent")
        pytest.skip("this install has no ortools")


@pytest.fixture(params=["auto", "search", "sat", "cpsat"])
def engine(request):
    """The name of each engine in turn."""
    if needed := {"search": "kernel", "cpsat": "ortools"}.get(request.param):
        request.getfixturevalue(needed)
    return request.param


@pytest.fixture
def no_arguer(monkeypatch):
    """Looking for an argument takes most of the time, and has tests of its own."""
    for name in ("argue", "argue_by_search"):
        monkeypatch.setattr(f"crew.solver.analysis.why.reasons.{name}", lambda *_, **__: [])
