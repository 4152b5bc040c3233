import json

import pytest

import crew
from crew.model.language.message import Verbatim, say
from crew.solver.audit.sampling import varied_deals
from crew.solver.engines import search
from crew.solver.engines.sat import Sat
from support.command import FRIDAY, run


@pytest.fixture
def timid(monkeypatch):
    """The SAT engine gives up on every deal with a token."""
    honest = Sat.run

    def broken(self, *args, **options):
        if any(self.encoding.problem.options[0].tokens):
            return False
        return honest(self, *args, **options)

    monkeypatch.setattr(Sat, "run", broken)


def test_random_deals_are_varied_and_seeded():
    deals = list(varied_deals(300, 1))
    assert deals == list(varied_deals(300, 1)) != list(varied_deals(300, 2))
    assert {deal.logbook_page for deal in deals} == {*crew.missions(), *crew.missions("deep-sea")}
    assert {2 if deal.covers else deal.seats for deal in deals} == {2, 3, 4, 5}
    assert {deal.distress for deal in deals} == {True, False}
    assert {2, 13} <= {deal.tricks for deal in deals}
    assert all(deal.covers for deal in varied_deals(50, 1, players=2))


def test_the_engines_agree(tmp_path):
    done = run("crosscheck", "--count", 8, "--players", 4, "--out", tmp_path / "new", "--json")
    report = json.loads(done.stdout)
    assert done.returncode == 0
    assert report["winnable"] + report["unwinnable"] == report["deals"] == 8
    assert not list(tmp_path.iterdir())


@pytest.mark.usefixtures("ortools")
@pytest.mark.long
def test_a_wrong_verdict_is_shrunk_and_saved(timid, tmp_path):
    (tmp_path / "disagreement-1.crew").write_text("mine")
    done = run("crosscheck", FRIDAY, "--out", tmp_path)
    assert done.returncode == 70
    answer = say("readings.cell", verdict="unwinnable")
    assert say("crosscheck.answer", engine=Verbatim("sat"), answer=answer) in done.said
    assert (tmp_path / "disagreement-1.crew").read_text() == "mine"
    small = crew.load(tmp_path / "disagreement-2.crew")
    assert (small.seats, small.tricks, len(small.tasks), small.mission) == (3, 1, 1, None)
    assert crew.solve(small, engine="sat").verdict == "unwinnable"
    assert crew.solve(small, engine="cpsat").verdict == "winnable"


@pytest.mark.usefixtures("ortools")
def test_a_refused_line_is_a_disagreement(monkeypatch):
    honest = Sat.run

    def broken(self, *args, **options):
        win = honest(self, *args, **options)
        return win and win._replace(cards=win.cards[::-1])

    monkeypatch.setattr(Sat, "run", broken)
    (found,) = crew.crosscheck([crew.load(FRIDAY)]).disagreements
    assert found.answers["sat"].startswith("fault: InternalFault")
    assert found.answers["cpsat"] == "winnable"
    assert (found.smallest.tricks, found.file) == (1, None)


@pytest.mark.usefixtures("ortools")
def test_unknown_is_no_disagreement(monkeypatch, kernel):
    monkeypatch.setattr(Sat, "run", lambda *args, **options: None)
    report = crew.crosscheck([crew.load(FRIDAY)])
    assert (report.winnable, report.disagreements) == (1, ())
    done = run("crosscheck", FRIDAY, "--time-limit", 0)
    assert done.returncode == 3
    assert "crosscheck.nothing-compared" in done.keys


@pytest.mark.usefixtures("ortools")
def test_an_absent_engine_is_left_out(monkeypatch):
    monkeypatch.setattr(search, "PRESENT", False)
    assert crew.crosscheck([]).engines == ("sat", "cpsat")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_bad_record_does_not_stop_the_rest(encoding):
    line = json.dumps(crew.to_json(crew.find_dispute("strict-omega")))
    done = run("crosscheck", "-", "--json", stdin=f"{line}\n{{}}\n{line}\n".encode(encoding))
    assert (done.returncode, json.loads(done.stdout)["winnable"]) == (2, 2)
    assert (json.loads(done.stdout)["line"], "error.on-line" in done.keys) == (2, True)


@pytest.mark.parametrize("args", [("-",), (FRIDAY, "--count", 3), ("--out", FRIDAY)])
def test_bad_usage(args):
    done = run("crosscheck", *args)
    assert (done.returncode, done.stdout) == (2, "")
