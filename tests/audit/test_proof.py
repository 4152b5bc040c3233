import json
import os
from dataclasses import replace
from pathlib import Path

import pytest
from dratify import check_proof, parse_dimacs

import crew
from crew.solver.audit.sampling import varied_deals
from support.command import FRIDAY, run
from support.small_deals import small_deal

SMALL = [*varied_deals(60, 3), *(small_deal("distress", seed) for seed in range(8))]
LOST = [deal for deal in SMALL if deal.tricks < 6 and crew.solve(deal).verdict == "unwinnable"]


def accepted(formula, proof):
    return check_proof(parse_dimacs(formula), proof).ok


def texts(deal, folder):
    proof = crew.write_proof(deal, folder)
    return Path(proof.formula).read_text(), Path(proof.drat).read_text()


def test_a_checker_accepts_every_proof(tmp_path):
    assert {deal.distress for deal in LOST} == {True, False}
    for deal in LOST:
        formula, proof = texts(deal, tmp_path)
        assert formula == crew.export(deal)
        assert accepted(formula, proof), crew.to_text(deal)


def test_it_rejects_damaged_ones(tmp_path):
    formula, proof = max((texts(deal, tmp_path) for deal in LOST), key=lambda pair: len(pair[1]))
    steps = proof.splitlines(keepends=True)
    assert not accepted(formula, "0\n")
    assert not accepted(formula, "".join(steps[: len(steps) // 10]) + "0\n")
    assert not accepted(crew.export(crew.load(FRIDAY)), proof)


def test_a_game_that_the_referee_has_ended(tmp_path):
    hands = (("P1", "B1"), ("P2", "B2"), ("P3", "B3"))
    deal = crew.Deal(hands, (crew.Task("P1", 0),), leader=0, played=("P1", "P2", "P3"))
    assert accepted(*texts(deal, tmp_path))
    won = replace(deal, tasks=(crew.Task("P1", 2),))
    assert crew.write_proof(won, tmp_path) == crew.Proof(verdict="winnable")


def test_the_option(tmp_path):
    done = run("solve", "-", "--proof", tmp_path / "a" / "b", "--json", stdin=crew.to_text(LOST[0]))
    paths = json.loads(done.stdout)["proof"]
    assert done.returncode == 1
    assert accepted(Path(paths["formula"]).read_text(), Path(paths["drat"]).read_text())


@pytest.mark.parametrize(("limit", "status"), [(30, 0), (0, 3)])
def test_other_verdicts_have_no_proof(tmp_path, limit, status):
    done = run("solve", FRIDAY, "--proof", tmp_path / "new", "--time-limit", limit, "--json")
    assert (done.returncode, json.loads(done.stdout)["proof"]) == (status, None)
    assert "no proof" in done.stderr
    assert crew.write_proof(LOST[0], tmp_path / "new", time_limit=0).verdict == "unknown"
    assert not list(tmp_path.iterdir())


def test_a_bad_folder_is_refused_before_the_work(tmp_path):
    (tmp_path / "proof.drat").mkdir()
    for folder in (FRIDAY, Path(FRIDAY) / "below", tmp_path):
        done = run("solve", FRIDAY, "--proof", folder)
        assert (done.returncode, done.stdout) == (2, "")
        assert str(folder) in done.stderr


def test_an_interrupt_leaves_no_half_proof(tmp_path, monkeypatch):
    def interrupt(*args):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        crew.write_proof(LOST[0], tmp_path)
    assert not list(tmp_path.iterdir())
