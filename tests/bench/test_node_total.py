"""The search's signature. A commit that changes this total says so, and why."""

import pytest

import crew

NODES = 4_097_266


@pytest.mark.usefixtures("kernel")
def test_the_node_total_of_crew_bench():
    overall = crew.bench(deals=2000, engines=["auto"], time_limit=None).summaries[0]
    assert (overall.group, overall.unknown, overall.nodes) == ("all", 0, NODES)
