from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import pytest
from pysat.formula import CNF
from pysat.solvers import Glucose4

import crew
from crew.solver.audit.sampling import varied_deals
from support.command import FRIDAY, run

SMALL = [replace(d, distress=True) for d in varied_deals(170, 5) if d.tricks < 5]


def solve_dimacs(text):
    with Glucose4(bootstrap_with=CNF(from_string=text).clauses) as solver:
        return set(solver.get_model()) if solver.solve() else None


def solve_cpsat(text):
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    if hasattr(model.proto, "parse_text_format"):
        assert model.proto.parse_text_format(text)
    else:
        from google.protobuf.text_format import Parse

        Parse(text, model.proto)
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    solver.parameters.cp_model_presolve = False
    status = solver.solve(model)
    assert status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    values = solver.response_proto.solution
    return {i if value else -i - 1 for i, value in enumerate(values)} or None


def decode(deal, text, true):
    """The game that a solution describes, read from the legend alone."""
    facts = defaultdict(list)
    for words in map(str.split, text.splitlines()):
        if words[1:2] == ["lit"] and int(words[2]) in true:
            facts[words[3]].append(words[4:])
    plays = {(int(trick), int(seat)): card for trick, seat, card in facts["plays"]}
    leaders = [int(fact[-1]) for fact in facts["leader"] + facts["wins"][:-1]]
    played = [
        plays[trick, (leader + turn) % deal.seats]
        for trick, leader in enumerate(leaders, 1)
        for turn in range(deal.seats)
    ]
    stated = {task.name: task for task in deal.tasks}
    tokens, passed = dict(facts["token"]), tuple(card for _, card in facts["passes"])
    assert bool(passed) == (facts["signal"] not in ([], [["none"]]))
    return replace(
        deal,
        tasks=tuple(
            replace(stated[name], owner=int(seat), token=tokens.get(name))
            for seat, name in facts["owns"]
        ),
        roles=tuple(int(seat) for _, seat in facts["role"]),
        distress=crew.Signal(facts["signal"][0][0], passed) if passed else False,
        draws=tuple(card for _, card in facts["drawn"]),
        handover=False,
        played=tuple(played),
    )


@pytest.mark.parametrize(
    ("form", "solve", "deals"),
    [("dimacs", solve_dimacs, SMALL), ("cpsat", solve_cpsat, SMALL[:15])],
)
@pytest.mark.long
def test_a_fresh_solver_agrees_and_its_line_wins(request, form, solve, deals):
    if form == "cpsat":
        request.getfixturevalue("ortools")
    seen = set()
    for deal in [crew.load(FRIDAY), *deals]:
        text, result = crew.export(deal, format=form), crew.solve(deal)
        true = solve(text)
        assert bool(true) == (result.verdict == "winnable"), crew.to_text(deal)
        if true:
            assert crew.check(decode(deal, text, true)).status == "won", crew.to_text(deal)
        seen.add((result.verdict, bool(result.setup and result.setup.distress)))
    assert len(seen) == 3


@pytest.mark.parametrize("hands", [(("R4",), ("P1",), ("P2",)), (("P9",), ("P1",), ("P2",))])
def test_a_deal_that_only_no_signal_wins(hands):
    deal = crew.Deal(hands, (crew.Task("P1", 0),), leader=0, distress=True)
    text = crew.export(deal)
    assert decode(deal, text, solve_dimacs(text)).distress is False


def test_the_command_writes_the_same_text(tmp_path):
    text = crew.export(crew.load(FRIDAY))
    assert run("export", FRIDAY, "--format", "dimacs").stdout == text
    assert run("export", FRIDAY, "--out", tmp_path / "a.cnf").returncode == 0
    assert [path.read_text() for path in tmp_path.iterdir()] == [text]


def test_a_bad_target_loses_nothing(tmp_path):
    deal = tmp_path / "deal.crew"
    deal.write_bytes(Path(FRIDAY).read_bytes())
    for target in (deal, tmp_path, tmp_path / "absent" / "a.cnf"):
        assert run("export", deal, "--out", target).returncode == 2
    assert crew.load(deal) == crew.load(FRIDAY)
    assert list(tmp_path.iterdir()) == [deal]


@pytest.mark.parametrize("tail", [("P1", "P1", "P1"), ("Y5",), ("B1", "B2", "B3", "B3")])
def test_illegal_cards_count_only_before_the_end(tail):
    hands = (("P1", "B1"), ("P2", "B2"), ("P3", "B3"))
    deal = crew.Deal(hands, (crew.Task("P1", 0),), leader=0, played=("P1", "P2", "P3", *tail))
    assert solve_dimacs(crew.export(deal)) is None
    with pytest.raises(crew.DealError):
        crew.export(replace(deal, played=tail))
