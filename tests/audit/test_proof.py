import json
import os
import tempfile
from dataclasses import replace
from pathlib import Path

import pysolvers
import pytest
from dratify import check_proof, parse_dimacs

import crew
from crew.model.language.message import Verbatim, say
from crew.solver.audit.sampling import varied_deals
from crew.solver.engines.sat import Sat
from support.command import FRIDAY, run
from support.small_deals import small_deal

SMALL = [*varied_deals(60, 3), *(small_deal("distress", seed) for seed in range(8))]
LOST = [deal for deal in SMALL if deal.tricks < 6 and crew.solve(deal).verdict == "unwinnable"]
LONGEST = max(LOST, key=lambda deal: deal.tricks)


def accepted(formula, proof):
    return check_proof(parse_dimacs(formula), proof).ok


def texts(deal, folder):
    proof = crew.write_proof(deal, folder)
    return Path(proof.formula).read_text(), Path(proof.drat).read_text()


@pytest.mark.long
def test_a_checker_accepts_every_proof(tmp_path):
    assert {deal.distress for deal in LOST} == {True, False}
    for deal in LOST:
        formula, proof = texts(deal, tmp_path)
        assert formula == crew.export(deal)
        assert accepted(formula, proof), crew.to_text(deal)


@pytest.mark.long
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
    assert "proof.not-unwinnable" in done.keys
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


def after_the_run(monkeypatch, harm):
    """`harm` gets python-sat's temporary file, with the whole proof in it."""
    honest = Sat.run

    def run(self, clock):
        outcome = honest(self, clock)
        pysolvers.flushpr(self.solver.prfp)
        self.solver.prfile.seek(0)
        harm(self.solver.prfile)
        return outcome

    monkeypatch.setattr(Sat, "run", run)


# Nothing, the mark that opens a step, one whole step, and half of all.
@pytest.mark.parametrize(
    "kept", [lambda _: 0, lambda _: 1, lambda data: data.index(0) + 1, lambda data: len(data) // 2]
)
def test_a_proof_that_is_cut_short_is_an_error(tmp_path, monkeypatch, kept):
    after_the_run(monkeypatch, lambda file: file.truncate(kept(file.read())))
    done = run("solve", "-", "--proof", tmp_path, stdin=crew.to_text(LONGEST))
    assert done.returncode == 70
    assert done.said[0] == say(
        "command.file-fault", file=Verbatim(tempfile.gettempdir()), cause=say("proof.cut-short")
    )
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_so_is_one_with_a_gap(tmp_path, monkeypatch):
    honest = Sat.run

    def full_for_a_while(self, clock):
        descriptor = self.solver.prfile.fileno()
        with open(os.dup(descriptor), "wb") as file, open("/dev/full", "wb") as full:
            os.dup2(full.fileno(), descriptor)
            for clause in self.encoding.formula.clauses[:50]:
                self.solver.add_clause([*clause, -clause[0]])  # dropped, which the proof records
            pysolvers.flushpr(self.solver.prfp)
            os.dup2(file.fileno(), descriptor)
        return honest(self, clock)

    monkeypatch.setattr(Sat, "run", full_for_a_while)
    with pytest.raises(OSError, match="Errno 5") as failed:
        crew.write_proof(LONGEST, tmp_path)
    assert failed.value.strerror.message == say("proof.cut-short")


def test_a_python_sat_that_loses_the_end_is_refused(tmp_path, monkeypatch):
    monkeypatch.delattr(pysolvers, "flushpr")
    with pytest.raises(crew.EngineUnavailable) as refused:
        crew.write_proof(LOST[0], tmp_path)
    assert refused.value.message == say("proof.old-library")
