"""A program as written against release 1.0.0. Never edit it to fit a later release."""

import copy
import dataclasses
import json
import pickle
import shutil
import subprocess
import sysconfig
import tempfile

import crew
import crew.submarine


def command(*args, stdin=None):
    script = shutil.which("crew", path=sysconfig.get_path("scripts"))
    done = subprocess.run([script, *args], input=stdin, capture_output=True, text=True)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def refused(error, call, *args):
    try:
        call(*args)
    except error as caught:
        return caught
    raise AssertionError(f"{call.__name__}{args} was accepted")


# Deals
friday = crew.load("fixtures/friday.crew")
assert friday == crew.parse(crew.to_text(friday)) == crew.parse(json.dumps(crew.to_json(friday)))
assert friday == pickle.loads(pickle.dumps(friday)) == copy.deepcopy(friday)
assert (friday.mission, friday.leader, friday.tricks, friday.name(2)) == (11, 0, 10, "Tess")
dealt = crew.random_deal(players=3, seed=4, number=2, mission=3, owners=True)
assert (dealt.id, [task.token for task in dealt.tasks]) == ("4-2", ["1", "2"])
assert refused(crew.DealError, crew.Deal, [["B1"], ["B2"], ["B2"]]).place == ("hands", 2)

# A win, and the records that it is made of
result = crew.solve(friday, engine="sat", time_limit=60)
assert (result.verdict, result.engine, result.depends_on_draw) == ("winnable", "sat", False)
assert pickle.loads(pickle.dumps(result)) == result
assert dataclasses.asdict(result)["line"] == result.line
ruling = crew.check(friday, result.setup, result.line)
assert (ruling.status, ruling.trick) == ("won", len(result.line))
assert sorted(task for done in ruling.done for task in done) == [0, 1, 2, 3]
rebuilt = crew.Result(
    verdict="winnable", engine="sat", seconds=1, setup=result.setup, line=result.line
)
assert "<html" in crew.to_html(friday, rebuilt)
assert crew.to_json(rebuilt)["line"] == [list(trick) for trick in result.line]
assert crew.to_json(crew.Ruling(status="open", trick=1, reason="x"))["reason"] == "x"

position = crew.Position(friday, result.setup)
twin = position.copy()
for trick in ruling.tricks:
    for card in trick.cards:
        position.play(card)
assert position.tricks == list(ruling.tricks)
assert (twin.tricks, twin.trick, twin.face_down, twin.over) == ([], [], [], False)
assert twin.legal_moves() == twin.hand(0) == list(friday.hands[0])
refused(crew.IllegalPlay, twin.play, "P1")

# Questions
lost = crew.load("fixtures/lost-game.crew")
review = crew.review(lost, time_limit=60)
assert (review.blunder.index, review.blunder.seat, review.ruling.trick) == (10, 0, 5)
before = dataclasses.replace(lost, played=lost.played[:10])
assert crew.moves(before) == crew.Moves(
    verdict="winnable", seat=0, winning=review.blunder.instead, losing=("Y1",)
)
assert crew.check(before, line=review.result.line).status == "won"
assert [row.count("winnable") for row in crew.draft(friday).owners][:2] == [1, 1]
blue = crew.load("fixtures/short-blue.crew")
explanation = crew.why(blue)
assert (explanation.core.tasks, explanation.core.minimal) == ((0,), True)
assert {"give-task", "most-tasks"} <= {repair.kind for repair in explanation.repairs}
quiet = crew.HouseRule("tricks", seat=0, at_most=0)
assert crew.solve(dataclasses.replace(friday, objectives=(quiet,))).verdict == "unwinnable"

# Many deals, and the tools
assert [r.verdict for r in crew.solve_many([friday, blue])] == ["winnable", "unwinnable"]
assert list(crew.pick_deals([friday, blue], "unwinnable")) == [blue]
assert crew.compare_readings(blue).together == "unwinnable"
assert crew.crosscheck([blue]).unwinnable == 1
assert "p cnf" in crew.export(blue, format="dimacs")
assert crew.missions("deep-sea")[16].allocation == "free"
assert crew.task_cards("win a 5 with a 7")[0].id == "win-5-with-7"
with tempfile.TemporaryDirectory() as folder:
    assert crew.write_proof(blue, folder).drat
    (cell,) = crew.survey(out=f"{folder}/s", missions=[1], players=[4], deals=3, plots=False)
    assert (cell.row.mission, cell.best.won) == (1, 3)
endgame = crew.submarine.load("fixtures/submarine/endgame.json")
assert crew.submarine.solve(endgame, turns=3).verdict == "win"

# The command
status, (answer,) = command("solve", "fixtures/short-blue.crew", "--json")
assert (status, answer["verdict"]) == (1, "unwinnable")
status, (answer,) = command("review", "fixtures/lost-game.crew", "--json")
assert (status, answer["blunder"]["card"], answer["ruling"]["status"]) == (1, "Y1", "lost")
status, answers = command("batch", "-", stdin=json.dumps(crew.to_json(dealt)) + "\n{}\n")
assert (status, answers[0]["id"], answers[1]["error"][:6]) == (2, "4-2", "line 2")
print("done")
