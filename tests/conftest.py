import os

import pytest


@pytest.fixture
def kernel():
    """Skips a test of the compiled search where it was not built. CI sets CREW_REQUIRE_KERNEL."""
    from crew.solver.engines.choice import kernel_present

    if not kernel_present():
        if os.environ.get("CREW_REQUIRE_KERNEL"):
            pytest.fail("CREW_REQUIRE_KERNEL is set, but the kernel is absent")
        pytest.skip("this install has no compiled kernel")


@pytest.fixture(params=["auto", "search", "sat", "cpsat"])
def engine(request):
    """The name of each engine in turn."""
    if request.param == "search":
        request.getfixturevalue("kernel")
    return request.param
