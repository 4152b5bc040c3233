import pytest


@pytest.fixture(autouse=True)
def _few_draws(monkeypatch):
    """Mission 12's odds cost a solve for each sample, and these tests are about verdicts."""
    monkeypatch.setattr("crew.solver.verdict.DRAWS", 1)
