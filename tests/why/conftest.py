import pytest

from crew.solver.analysis.why import reasons


@pytest.fixture
def no_arguer(monkeypatch):
    """Looking for an argument takes most of the time, and has tests of its own."""
    monkeypatch.setattr(reasons, "argue", lambda *_, **__: [])
