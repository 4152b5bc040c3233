"""A program on what release 1.1.0 added. Never edit it to fit a later release."""

import json
import pickle
import subprocess
import sys
import tempfile

import crew

# Reasons
pinks = crew.load("fixtures/two-pinks.crew")
explanation = crew.why(pinks)
assert len(explanation.argument) == len(explanation.argument_cards) > 0
miss = explanation.nearest_miss
assert crew.check(pinks, miss.setup, miss.line).status == "lost"
assert crew.solve(pinks, explain=True).argument
allocations = crew.draft(pinks, reopen=True).allocations
assert allocations.exact
assert 0 < allocations.won < allocations.tried

# A game in progress
game = crew.Game(crew.load("fixtures/lost-game-rewound.crew"))
assert (game.status, game.seat, len(game.played)) == ("open", 0, 10)
trial = game.copy()
trial.play("Y1")
assert crew.solve(trial).verdict == "unwinnable"
assert (trial.undo(), trial.to_deal()) == ("Y1", game.to_deal())
while game.status == "open":
    game.play(crew.moves(game).winning[0])
assert {task.state for task in game.ruling().tasks} == {"done"}

# Hidden hands
seen = crew.load("fixtures/mid-game.crew")
assert seen.hidden
assert seen == crew.parse(crew.to_text(seen)) == crew.parse(json.dumps(crew.to_json(seen)))
result = crew.solve(seen, samples=10, seed=1)
assert (result.verdict, result.odds.sampled, result.odds.exact) == ("unknown", 10, False)
assert result.odds.share == result.odds.won / 10
advice = crew.advise(seen, seat="Tess", samples=10, seed=1, threads=1)
assert (advice.seat, advice.samples, advice.cards[0].choice) == (2, 10, advice.play)
assert {prospect.choice for prospect in advice.cards} == {"P2", "P8", "B9", "G7", "G8", "R1"}
assert pickle.loads(pickle.dumps(advice)) == advice
lost = crew.load("fixtures/lost-game.crew")
review = crew.review(lost, fair=True, samples=4, explain=False)
assert [card.index for card in review.fair] == list(range(20))
assert {card.judgement for card in review.fair} <= {"sound", "mistake", "bad-luck"}
with tempfile.TemporaryDirectory() as folder:
    (cell,) = crew.survey(
        out=f"{folder}/s", missions=[1], players=[4], deals=2, hidden=True, samples=2, plots=False
    )
    assert cell.hidden.won + cell.hidden.lost == 2

# The command as an oracle
records = [
    crew.to_json(lost) | {"ask": "check"},
    crew.to_json(seen) | {"ask": "advise", "as": "Tess", "samples": 10, "seed": 1},
]
done = subprocess.run(
    [sys.executable, "-c", "from crew.cli.entry import run; run()", "batch", "-"],
    input="".join(f"{json.dumps(record)}\n" for record in records),
    capture_output=True,
    text=True,
)
ruling, advised = map(json.loads, done.stdout.splitlines())
assert (done.returncode, ruling["code"], advised["play"]) == (0, "wrong-winner", advice.play)
print("done")
