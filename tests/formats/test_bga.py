"""Logs of Board Game Arena, which support/bga.py writes from games of bots."""

import copy
import json
import random
from dataclasses import replace

import pytest

import crew
from crew.model.formats.bga import download
from crew.model.formats.bga.cards import task_card
from crew.model.hidden.knowledge import knowledge_of
from crew.model.hidden.view import view_of
from crew.solver.advice.match import played
from support.bga import log_of, zipped
from support.command import run
from support.whole_games import PAGES
from support.words import keys

RANDOM = crew.Bot("random")


def game(seed=1, **kind):
    deal = crew.random_deal(**{"players": 4, "mission": 10, "seed": seed} | kind)
    names = [
        f"user{seat}" if seat != deal.jarvis else deal.name(seat) for seat in range(deal.seats)
    ]
    deal = replace(deal, names=names, distress=True, id=None)
    return played(deal, dict.fromkeys(range(5), RANDOM), seed).now()


def read(log, **options):
    return crew.parse(json.dumps(log), **options)


def refusal(data, **options):
    with pytest.raises(crew.DealError) as caught:
        crew.parse(data if isinstance(data, bytes | str) else json.dumps(data), **options)
    return caught.value


def told(deal):
    shown = sorted(deal.communications, key=lambda each: (each.trick, each.seat))
    made = deal.setup.handover, deal.tokens == "changed", deal.timed
    return deal.names, deal.mission, deal.tasks, deal.roles, deal.played, shown, deal.signal, made


@pytest.mark.parametrize("turn", range(4))
@pytest.mark.long(after=1)
def test_a_log_gives_what_its_player_saw_in_every_mission(turn):
    for number, page in enumerate(PAGES):
        players = 2 + (number + turn) % 4
        true, viewer = game(number, players=players, **page), number % players
        found, seen = read(log_of(true, viewer=viewer)), view_of(true, viewer)
        assert told(found) == told(seen), page
        assert found.hands[viewer] == true.hands[viewer]
        assert knowledge_of(found).count == knowledge_of(seen).count or true.special.collector, page


GAMES = [game(seed) for seed in (1, 2, 3)]
LOG = log_of(*GAMES)


def test_the_last_attempt_is_read_unless_another_is_picked():
    assert [read(LOG, attempt=n).played for n in (1, 2, 3, None)] == [
        each.played for each in (*GAMES, GAMES[2])
    ]
    assert refusal(LOG, attempt=4).code == "bga.no-such-attempt"
    assert refusal(crew.to_text(GAMES[0]), attempt=1).code == "bga.not-a-log"


@pytest.mark.parametrize(
    "saved",
    [
        zipped(LOG),
        zipped(LOG, "bgaa_5_99/raw_data.json"),
        json.dumps(LOG["packets"]).encode("utf-16"),
        json.dumps({"data": LOG["packets"]}, indent=4).encode("utf-8-sig"),
        json.dumps({"data": {"logs": LOG["packets"] + LOG["packets"][-2:]}}).replace("/", "\\/"),
        json.dumps(LOG | {"gamedatas": "x" * 2_000_000}),
    ],
    ids=range(6),
)
def test_it_is_the_same_however_it_is_saved(saved):
    assert crew.parse(saved) == read(LOG)


def test_an_attempt_that_has_hardly_begun_is_not_the_default():
    packets = log_of(*GAMES)["packets"]
    last = max(n for n, p in enumerate(packets) if any(e["type"] == "commander" for e in p["data"]))
    assert read(packets[: last + 1]).played == GAMES[1].played
    assert "bga.no-tricks" in keys(refusal(packets[: last + 1], attempt=3))


def entries(log, kind):
    return [(p, e) for p in log["packets"] for e in p["data"] if e["type"] == kind]


@pytest.mark.parametrize(
    ("kind", "change", "key"),
    [
        ("playCard", lambda e: e["args"].pop("card"), "bga.lacks"),
        ("playCard", lambda e: e["args"]["card"].update(color="9"), "bga.no-card"),
        ("playCard", lambda e: e["args"].update(player_id=5), "bga.stranger"),
        ("playCard", lambda e: e.update(type="cardPlayed"), "bga.unknown-entry"),
        ("trickWin", lambda e: e.update(args={"player_id": []}), "bga.stranger"),
        ("takeTask", lambda e: e["args"]["task"].update(tile="z"), "fault.no-such-token"),
        ("newHand", lambda e: e["args"].update(hand=7), "bga.misshapen"),
    ],
)
def test_a_bad_entry_is_named_and_spoils_no_other_attempt(kind, change, key):
    packet, entry = entries(log := copy.deepcopy(LOG), kind)[0]
    change(entry)
    error = refusal(log, attempt=1)
    assert key in keys(error)
    assert f"packet {packet['packet_id']}," in str(error)
    assert read(log) == read(LOG)


def test_no_entry_can_be_lost_unnoticed_if_it_is_a_card_played():
    log = log_of(GAMES[0])
    for packet, entry in entries(log, "playCard"):
        at = packet["data"].index(entry)
        del packet["data"][at]
        assert "bga.at" in keys(refusal(log))
        packet["data"].insert(at, entry)


def test_a_result_that_the_cards_do_not_give_is_refused():
    text = json.dumps(log_of(GAMES[0]))
    assert "bga.other-ruling" in keys(refusal(text.replace("failed", "completed")))


@pytest.mark.long
def test_a_damaged_log_is_read_or_refused():
    rng, refused = random.Random(1), 0
    logs = [log_of(game(players=2, mission=3)), log_of(game(game="deep-sea", mission=20))]
    for _ in range(300):
        node = log = copy.deepcopy(rng.choice(logs))
        while True:
            key = rng.choice([*node] if isinstance(node, dict) else range(len(node)))
            if not isinstance(node[key], dict | list) or not node[key] or rng.random() < 0.1:
                break
            node = node[key]
        node[key] = rng.choice([None, [], {}, "", "1", -1, 1e308, 10**30, True, [[]], "\ud800"])
        try:
            read(log)
        except crew.DealError as error:
            refused += bool(str(error))
    assert 20 < refused < 300


def test_what_is_no_log_says_so(monkeypatch):
    assert refusal(zipped(LOG, "other.json")).code == "bga.not-in-zip"
    assert refusal(zipped(LOG)[:-30]).code == "bga.bad-zip"
    assert refusal(zipped(LOG, "[Content_Types].xml")).code == "input.document"
    assert refusal(json.dumps(LOG)[:5000]).code == "bga.not-json"
    assert refusal(LOG | {"gameName": "azul"}).code == "bga.other-game"
    assert refusal("Start new mission 4\nAda is your new commander\n").code == "bga.copy"
    monkeypatch.setattr(download, "MOST_LOG", 1_000_000)
    assert refusal(zipped(" " * 5_000_000)).code == "bga.too-large"
    monkeypatch.setattr(download, "MOST_ZIP", 100)
    assert refusal(zipped(LOG)).code == "bga.too-large"


def test_a_task_is_known_by_its_words_and_its_difficulty():
    def colour(number):
        symbol = {
            "log": "${value_symbol} ${color_symbol}",
            "args": {"value_symbol": "", "color_symbol": number},
        }
        return {"log": "Win at least 5x ${cards}", "args": {"cards": symbol}}

    assert task_card({"text": colour(3), "difficulty": "3"}, 4).id == "at-least-5-pink"
    for text, difficulty in [(colour(1), 3), (colour(3), 1)]:
        with pytest.raises(crew.DealError) as caught:
            task_card({"text": text, "difficulty": difficulty}, 4)
        assert caught.value.code == "bga.no-task"


@pytest.mark.parametrize("command", ["check", "review --samples 2", "batch --ask check"])
def test_a_command_lists_the_attempts_and_takes_the_one_that_is_picked(command, tmp_path):
    (file := tmp_path / "bgaa_5_9.zip").write_bytes(zipped(LOG))
    (text := tmp_path / "first.crew").write_text(json.dumps(crew.to_json(read(LOG, attempt=1))))
    last, first = run(*command.split(), file), run(*command.split(), file, "--attempt", 1)
    assert [each.key for each in last.said].count("bga.attempt") == 3
    assert (first.stderr, first.stdout) == ("", run(*command.split(), text).stdout)
