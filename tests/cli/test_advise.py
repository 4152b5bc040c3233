"""`crew advise`, and advice in a batch. No test rests on a figure or on a close choice."""

import json
import re
from dataclasses import replace

import pytest

import crew
from crew.cli.output import worded
from crew.cli.report.answers import report_of
from crew.model.errors import quoted
from crew.model.language.message import Verbatim, say, together
from support.command import ROOT, run, start
from support.schemas import strict
from support.words import Listener, keys, messages, told

MID_GAME = ROOT / "fixtures" / "mid-game.crew"
TESS = crew.load(MID_GAME)
LOST = crew.load(ROOT / "fixtures" / "lost-game.crew")
SEA = {"game": "deep-sea", "players": 4, "seed": 3}
PREDICTING = replace(
    crew.random_deal(mission=1, **SEA), mission=None, tasks=(crew.Task(id="predict-open", owner=0),)
)
DRAFT = crew.random_deal(tasks=3, players=4, seed=1)
LONG_IDS = replace(
    PREDICTING,
    tasks=tuple(
        crew.Task(id=c.id) for c in sorted(crew.task_cards(), key=lambda c: -len(c.id))[:2]
    ),
)
TWENTY = crew.random_deal(mission=20, players=4, seed=3)
TWO = replace(
    crew.random_deal(tasks=2, players=2, seed=1, owners=True), names=("Ada", "Ben", "JARVIS")
)


def advise(deal, *options, **env):
    return run("advise", "-", "--samples", 4, *options, stdin=crew.to_text(deal), **env)


def words(done):
    return " ".join(done.stdout.split())


def bars(text):
    return re.findall(r"^  [> ] (.+?) +[█·]+ +(\d+%)$", text, re.M)


def batch(*records, options=()):
    done = run("batch", "-", *options, stdin="\n".join(map(json.dumps, records)))
    return done.returncode, list(map(json.loads, done.stdout.splitlines()))


def test_the_screen_says_what_the_json_says():
    done, found = advise(TESS), json.loads(advise(TESS, "--json").stdout)
    strict("advise").validate(found)
    assert (done.returncode, done.stderr, found["seat"]) == (0, "", 2)
    assert say("advice.play", card=found["play"]) in done.said
    assert say("advice.for", player=TESS.player(2)) in done.said
    assert ("advice.show" if found["show"] else "advice.show-nothing") in done.keys
    nothing = told("advice.label.nothing")
    shows = [each["card"] or nothing for each in found["shows"]]  # mission 6 has no marks
    rows = bars(done.stdout)
    assert [row[0] for row in rows] == shows + [each["card"] for each in found["cards"]]
    chances = [each["chance"] for each in (*found["shows"], *found["cards"])]
    assert [row[1] for row in rows] == [f"{chance:.0%}" for chance in chances]
    assert {words(done).count(text) for text in (*found["why"], found["note"])} == {1}


def test_a_full_deal_gives_the_screen_of_the_players_view():
    full = replace(LOST, played=LOST.played[:16])
    assert advise(full).stdout == advise(TESS).stdout != ""


@pytest.mark.parametrize(
    ("deal", "options", "first", "title"),
    [
        (DRAFT, (), "take", "which-task"),
        (LONG_IDS, (), "take|pass", "which-task"),
        (crew.random_deal(mission=50, players=4, seed=3), (), "take|pass", "which-role"),
        (crew.random_deal(mission=41, players=4, seed=3), (), "choose", "which-player"),
        (crew.random_deal(mission=24, players=3, seed=3), (), "choose|keep-task", "which-player"),
        (TWENTY, ("--as", TWENTY.name(TWENTY.commander - 1 & 3)), "answer", "what-to-answer"),
        (PREDICTING, ("--as", "player 1"), "predict", "what-to-predict"),
        (
            crew.random_deal(mission=6, players=4, seed=1, owners=True),
            (),
            "show|show-nothing",
            "what-to-show",
        ),
    ],
)
@pytest.mark.long(after=3)
def test_each_kind_of_choice_on_a_narrow_screen(deal, options, first, title):
    done = advise(deal, *options, COLUMNS="50")
    action = next(each for each in done.said if re.fullmatch(rf"advice\.({first})", each.key))
    assert words(done).startswith(worded(action))
    assert f"\n{told(f'title.{title}')}" in done.stdout
    assert [task.id for task in deal.tasks if task.id and task.id in done.stdout] == []
    assert max(map(len, done.stdout.splitlines())) <= 50
    found = json.loads(advise(deal, *options, "--json").stdout)
    strict("advise").validate(found)
    kinds = ("players", "answers", "tasks", "roles", "predictions", "shows", "cards")
    assert len(re.findall(r"[█·] +\d+%", done.stdout)) == sum(len(found[kind]) for kind in kinds)


@pytest.mark.parametrize(
    ("deal", "field", "keys"),
    [
        (replace(TWO, distress=True), "signals", ("give-signal", "give-no-signal")),
        (
            crew.random_deal(mission=40, players=3, seed=1),
            "token_changes",
            ("change-tokens", "keep-tokens"),
        ),
        (
            replace(crew.random_deal(mission=27, players=5, seed=1, owners=True), handover=True),
            "handovers",
            ("hand-over", "keep-owners"),
        ),
    ],
)
def test_a_change_of_the_game_puts_the_later_choices_aside(deal, field, keys):
    advice = crew.advise(deal, samples=2)
    strict("advise").validate(json.loads(json.dumps(crew.to_json(advice))))
    one = {"signals": "distress", "token_changes": "tokens", "handovers": "handover"}[field]
    change = next(each.choice for each in getattr(advice, field) if each.choice)
    for choice, key in zip((change, None), keys, strict=True):
        report = report_of(deal, replace(advice, **{one: choice}))
        first, *later, _ = report.headline.said.argument("all")
        assert (first.key, bool(later)) == (f"advice.{key}", choice is None)
        assert ("advice.otherwise" in [m.key for m in messages(report.remarks)]) == bool(choice)
        assert len(report.charts.charts[0].bars) <= 7


@pytest.mark.parametrize("mark", ["only", None])
def test_a_card_to_show_comes_with_its_mark(mark):
    shown = crew.Communication(2, "B9", mark, 5)
    shows = (crew.Prospect(choice=shown, share=None, chance=0.5),)
    advice = replace(crew.advise(TESS, samples=1), show=shown, shows=shows)
    report = report_of(TESS, advice)
    show, play, _ = report.headline.said.argument("all")
    assert show == say("advice.show", card="B9", mark=mark or "", suit=say("suit.blue"))
    assert play == say("advice.play", card=advice.play)


@pytest.mark.long
def test_a_terminal_without_unicode_gets_plain_bars():
    process = start("advise", MID_GAME, "--samples", 2, env={"PYTHONIOENCODING": "ascii"})
    out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (0, b"")
    assert re.search(r"> \w\d +[#.]{30} +\d+%", out.decode("ascii"))


def test_the_commander_plays_for_jarvis():
    game = crew.Game(TWO)
    while game.seat != TWO.jarvis:
        game.play(game.legal_moves()[0])
    deal, commander, dummy = game.to_deal(), TWO.player(TWO.commander), TWO.player(TWO.jarvis)
    done = advise(deal)
    assert say("advice.for-dummy", dummy=dummy, player=commander) in done.said
    assert "advice.play" in done.keys
    assert not [key for key in done.keys if key.startswith(("advice.you", "advice.last"))]
    done = advise(deal, "--as", commander.name)
    assert done.said[0] == say("advice.nothing", player=commander, own=True)
    assert say("hint.dummy", dummy=say("name.jarvis")) in done.said


def test_a_player_who_must_wait_and_a_game_that_is_over():
    waiting, omar = advise(replace(LOST, played=LOST.played[:10]), "--as", "Omar"), LOST.player(3)
    assert waiting.said[0] == say("advice.nothing", player=omar, own=False)
    assert say("advice.wait", turn=LOST.player(0), player=omar) in waiting.said
    over = advise(LOST)
    assert (waiting.returncode, over.returncode) == (0, 1)
    assert over.said[0] == together(say("status.lost", trick=5), crew.check(LOST).reason)
    assert not {"advice.figures", "advice.over"} & (waiting.keys | over.keys)


def test_names_stay_text():
    done = advise(replace(TESS, names=("Mira", "Joon", "[red]T:smile:", "Omar")))
    assert told("advice.for", player=Verbatim("[red]T:smile:")) in words(done)


def test_no_time_still_gives_advice():
    done = advise(TESS, "--time-limit", 0, "--json")
    assert (done.returncode, json.loads(done.stdout)["play"] in TESS.hands[2]) == (0, True)


@pytest.mark.parametrize(
    ("options", "says", "place"),
    [
        (("--as", "Tes"), say("error.did-you-mean", word=Verbatim("Tess")), ["as"]),
        (("--as", "7"), say("advice.players", names=map(Verbatim, TESS.names)), ["as"]),
        (("--as", "Omar"), say("advice.needs-hand", player=TESS.player(3)), ["hands", 3]),
        (("--terrain", "4"), say("advice.no-terrain"), ["terrain"]),
        (("--terrain", "0"), say("advice.bad-terrain", terrain=quoted(0)), ["terrain"]),
        (("--samples", "0"), Verbatim("--samples"), None),
    ],
)
def test_bad_input(options, says, place):
    done = run("advise", MID_GAME, *options, "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["place"]) == (2, place)
    assert worded(says) in found["error"]
    assert found["error"] in done.stderr


def test_the_terrain_decides_the_marks():
    page = next(m for m in crew.missions("deep-sea") if m.talk_limit == "unfamiliar-terrain")
    deal = crew.random_deal(mission=page.number, owners=True, **SEA)
    record = crew.to_json(deal) | {"ask": "advise", "samples": 2}
    marked = batch(record | {"terrain": 2})[1][0]
    unmarked = json.loads(advise(deal, "--terrain", 5, "--json").stdout)
    assert any(each["mark"] for each in marked["shows"])
    assert {each["mark"] for each in unmarked["shows"]} == {None}


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.long(after=1)
def test_a_record_names_the_player_by_seat_or_name(jobs):
    full = replace(LOST, played=LOST.played[:16])
    record = crew.to_json(full) | {"samples": 4, "seed": 5}
    own = json.loads(advise(full, "--as", "Mira", "--seed", 5, "--json").stdout)
    records = record | {"as": 0}, record | {"as": "mira"}
    assert batch(*records, options=("--ask", "advise", "--jobs", jobs)) == (0, [own, own])


@pytest.mark.parametrize(("options", "threads"), [((), None), (("--jobs", 2), 1)])
def test_several_workers_take_one_thread_each(options, threads, monkeypatch):
    asked = []

    def spread(work, *_, **__):
        asked.append(work.keywords["defaults"].threads)
        yield from ()

    monkeypatch.setattr("crew.cli.commands.batch.spread", spread)
    batch(options=options)
    assert asked == [threads]


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"as": 4}, "advice.bad-seat"),
        ({"as": True}, "batch.a-player"),
        ({"as": "Zed"}, "advice.bad-name"),
        ({"terrain": "5"}, "shape.integer"),
        ({"fair": True}, "batch.other-question"),
        ({"as": 0, "ask": "solve"}, "batch.other-question"),
    ],
)
def test_a_bad_record(change, says, monkeypatch):
    listener = Listener()
    monkeypatch.setattr("crew.model.language.render.ENGLISH", listener)  # JSON's language
    status, (found,) = batch(crew.to_json(TESS) | {"ask": "advise"} | change)
    assert (status, found["place"]) == (2, [next(iter(change))])
    assert says in keys(listener.heard)


def test_the_guide_shows_this_games_choices():
    guide = (ROOT / "docs" / "guide.md").read_text(encoding="utf-8")
    shown = guide.partition("$ crew advise fixtures/mid-game.crew\n")[2].partition("```")[0]
    labels = [sorted(row[0] for row in bars(text)) for text in (shown, advise(TESS).stdout)]
    assert labels[0] == labels[1] != []
