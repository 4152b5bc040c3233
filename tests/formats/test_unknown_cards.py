"""Deals with unknown cards and piles, in both formats."""

import json
import random
import re
from contextlib import suppress
from dataclasses import replace

import pytest

import crew
from crew import Communication, Deal, Pile, Signal
from crew.model.formats.json_reader import deal_warning
from crew.model.language.message import say
from support.command import run
from support.refusals import assert_refused, assert_says, refusal
from support.schemas import published

ADA = "Ada: P1 P4 P7 B2 B5 B8 G3 G6 Y9 R4\n"
OTHERS = "Ben: ?\nCy: ?\nDi: ?\n"
FOUR = ADA + OTHERS
SMALL = "deck: partial\nAda: P9 B4 R4\nBen: P1 B1 B2\nCy: P5 G1 B7\n"
THREE = "Ada: P123456789 B123 R4\n"
JARVIS = "JARVIS: G1/? G2/? G3/? G4/? G5/? G6/? G7/Y1\n"
DRAW = "mission: 12\n" + "".join(f"task: P{rank} Ada\n" for rank in range(1, 5))
HANDS = [["P1", "P4", "P7", "B2", "B5", "B8", "G3", "G6", "Y9", "R4"], *[["?"] * 10] * 3]
PILE = {"cards": ["B1", "B2", "B3", "B9"], "winner": 2}


def parse_json(**record):
    return crew.parse(json.dumps(record))


def played_game(rng):
    """A full deal of either game, some way into its play."""
    players, sea = rng.randint(2, 5), rng.random() < 0.3
    mission = rng.randint(1, 7) if sea else rng.choice([1, 3, 6, 12, 12, 14, 46])
    deal = crew.random_deal(
        players=players,
        seed=rng.randrange(1000),
        game="deep-sea" if sea else "planet-nine",
        mission=mission,
        challenge=not sea and players < 4 and rng.random() < 0.3,
        owners=True,
    )
    if not deal.covers and rng.random() < 0.3:
        size = rng.randint(2, 4)
        hands = [rng.sample(hand, size) for hand in deal.hands]
        deal = Deal(hands, leader=deal.commander)
    deal = replace(deal, names=("Ada", "Ben", "Cy", "Di", "Ed")[: deal.seats])
    start = crew.Position(deal)
    choices = [
        [card for card in start.hand(seat) if card[0] != "R" and card not in start.face_down]
        for seat in range(deal.seats)
    ]
    if all(choices) and rng.random() < 0.5:
        signal = Signal(rng.choice(["left", "right"]), tuple(map(rng.choice, choices)))
        deal = replace(deal, distress=signal)
    if deal.draw_open:
        start = crew.Position(deal)
        hands = [start.face_down if s == deal.jarvis else start.hand(s) for s in range(deal.seats)]
        deal = replace(deal, draws=tuple(map(rng.choice, hands)))
    position = crew.Position(deal)
    for _ in range(rng.randint(0, deal.seats * deal.tricks)):
        if legal := position.legal_moves():
            position.play(rng.choice(legal))
    return replace(deal, played=position.played), position


def some_piles(position, rng):
    tricks = enumerate(position.tricks, 1)
    return [Pile(number, trick.winner) for number, trick in tricks if rng.random() < 0.3]


def half_forgotten(deal, position, rng):
    share, jarvis = rng.choice([0.3, 0.7, 1]), deal.jarvis

    def blur(card):
        return "?" if rng.random() < share and card != deal.special.collector else card

    covers = {top: blur(under) for top, under in deal.covers.items()}
    hands = [[*map(blur, hand)] for hand in deal.hands]
    signal, draws = deal.distress, [*map(blur, deal.draws)]
    if covers:
        drawn = [top for top in covers if draws and deal.covers[top] == deal.draws[jarvis]]
        covers |= {top: draws[jarvis] if covers[top] != "?" else "?" for top in drawn}
        hands[jarvis] = [*covers, *covers.values()]
        covers |= {top: draws[jarvis - 1] for top in drawn if covers[top] == "?"}
    if signal:
        seen = [jarvis in (seat, (seat + signal.step) % deal.seats) for seat in range(deal.seats)]
        cards = [c if shown else blur(c) for c, shown in zip(signal.cards, seen, strict=True)]
        signal = Signal(signal.direction, cards)
    mark = rng.choice([None, "highest", "only"])
    return replace(
        deal,
        hands=hands,
        covers=covers,
        distress=signal,
        draws=draws,
        unseen=[card for hand in deal.hands for card in hand],
        piles=some_piles(position, rng) if any("?" in hand for hand in hands) else (),
        communications=[Communication(0, deal.hands[0][0], mark)],
    )


def games(count):
    for seed in range(count):
        rng = random.Random(seed)
        deal, position = played_game(rng)
        # A leader without R4 cannot be told from one whose R4 is unknown.
        if "R4" in deal.hands[deal.commander] or not any("R4" in hand for hand in deal.hands):
            yield deal, position, rng


@pytest.mark.long
def test_a_deal_with_unknown_cards_reads_back_equal():
    kinds = set()
    for full, position, rng in games(300):
        deal = half_forgotten(full, position, rng)
        if deal.piles and deal.deck == sum(deal.held):
            continue  # R4 was the only unknown card
        assert crew.parse(crew.to_text(deal)) == deal
        assert parse_json(**crew.to_json(deal)) == deal
        kinds |= {name for name in ("piles", "unseen", "refilled") if getattr(deal, name)}
        assert deal.deck == full.deck
    assert kinds == {"piles", "unseen", "refilled"}


def test_the_schema_allows_unknown_cards():
    for game in games(25):
        published("deal").validate(crew.to_json(half_forgotten(*game)))


@pytest.mark.long
def test_known_hands_put_piles_in_order():
    for deal, position, rng in games(100):
        piled = replace(deal, piles=some_piles(position, rng))
        assert crew.parse(crew.to_text(piled)) == deal
        assert parse_json(**crew.to_json(piled)) == deal


@pytest.mark.long
def test_hands_after_play_never_list_a_card_with_the_wrong_player():
    read, faults = 0, set()
    for full, position, rng in games(300):
        deal = half_forgotten(full, position, rng)
        deal = replace(deal, communications=(), mission=12 if deal.draws else None)
        share, face_up = rng.choice([0, 0.5, 1]), {*deal.covers, *deal.covers.values()}
        held = [
            [c if (c in face_up if s == deal.jarvis else rng.random() < share) else "?" for c in h]
            for s, h in enumerate(map(position.hand, range(deal.seats)))
        ]
        deck = [card for hand in full.hands for card in hand]
        record = crew.to_json(deal) | {"hands": None, "held": held, "deck": deck}
        text = re.sub(r"(?m)^(deck|leader|captain):.*\n", "", crew.to_text(deal))
        text += f"hands: now\nleader: {deal.name(deal.commander)}\ndeck: {' '.join(deck)}\n"
        for seat, hand in enumerate(held):
            if seat != deal.jarvis:
                line = f"{deal.name(seat)}: {' '.join(hand)} ({len(hand)} cards)"
                text = re.sub(f"(?m)^{deal.name(seat)}:.*", line, text)
        for source in (text, json.dumps(record | {"leader": deal.commander})):
            try:
                rebuilt = crew.parse(source)
            except crew.DealError as error:
                faults.add(error.code)
                continue
            read += 1
            assert (rebuilt.piles, rebuilt.played) == (deal.piles, deal.played)
            for found, dealt in zip(rebuilt.hands, full.hands, strict=True):
                assert len(found) == len(dealt)
                assert set(found) - {"?"} <= set(dealt)
    assert read > 400
    assert faults <= {"rebuild.dealt-or-passed", "rebuild.no-dummy"}


@pytest.mark.parametrize(
    "spelling",
    [
        *("?", "??", "???", "unknown", "Unknown.", "\uff1f", "\uff1f\uff1f", "? " * 10, "?? " * 10),
        *("? (10 cards)", "? (10)", "?, 10 cards", "10 cards", "10 unknown cards", "\n  ?"),
    ],
)
def test_an_unknown_hand_has_many_spellings(spelling):
    assert crew.parse(FOUR.replace("Ben: ?", f"Ben: {spelling}")).hands == Deal(HANDS).hands


@pytest.mark.parametrize(
    "spelling",
    ["B4 G1 ?", "? B4 G1", "blue 4, green 1, ???", "B4 G1 and the rest unknown", "B4 G1 + ?"],
)
def test_one_mark_fills_a_hand_up(spelling):
    deal = crew.parse(FOUR.replace("Ben: ?", f"Ben: {spelling}"))
    assert deal.hands[1] == ("B4", "G1", *"?" * 8)


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        (THREE + "Ben: ?\nCy: ? (14 cards)", [13, 13, 14]),
        (THREE + "Ben: ?\nCy: ? (13 cards)", [13, 14, 13]),
        (THREE.replace("B123", "B1234") + "Ben: ?\nCy: ?", [14, 13, 13]),
        (THREE.replace("R4", "R4 ?") + "Ben: ?\nCy: ?", [14, 13, 13]),
        (THREE + "Ben: ?\n" + JARVIS, [13, 13, 14]),
        ("Ada: P123456789 R4\nBen: ?\nCy: ?", [10, 10, 10]),
        ("deck: challenge\nAda: ?\nBen: R4 ?\nCy: ?", [10, 10, 10]),
        ("deck: P1 P2, blue 1 2 3, R4\nAda: P1 R4\nBen: ?\nCy: ?", [2, 2, 2]),
        ("deck: P12 B123 R4\nAda: P1 R4\nBen: P2 B1\nCy: *", [2, 2, 2]),
        (FOUR.replace(ADA, "Ada: R4 ?\nTash: B7 ?\n"), [8] * 5),
    ],
)
def test_the_sizes_follow_from_the_deck(text, sizes):
    assert [len(hand) for hand in crew.parse(text).hands] == sizes


@pytest.mark.parametrize("column", ["G1/?", "G1/??", "g1/\uff1f", "G1/unknown"])
def test_a_face_down_card_may_be_unknown(column):
    deal = crew.parse(THREE + "Ben: ?\n" + JARVIS.replace("G1/?", column))
    assert (deal.jarvis, deal.covers["G1"], deal.covers["G7"]) == (2, "?", "Y1")
    assert deal.hands[2].count("?") == 6


@pytest.mark.parametrize("cards", ["P1 ? ? ?", "P1 ???", "P1 ?? ?? ??", "P1, ?, unknown, \uff1f"])
def test_a_card_passed_may_be_unknown(cards):
    assert crew.parse(f"{FOUR}distress: left {cards}").distress.cards == ("P1", "?", "?", "?")


def test_a_column_may_show_the_card_that_the_draw_brought():
    deal = crew.parse(
        THREE + "Ben: Y5 ?\n" + JARVIS.replace("G2/?", "G2/Y5") + DRAW + "draws: ? Y5 ?"
    )
    assert (deal.covers["G2"], deal.holder("Y5"), deal.hands[2].count("?")) == ("Y5", 1, 6)


@pytest.mark.parametrize(
    "line",
    [
        "trick 1: B9 B2 B3 B1 won by Cy",
        "trick 1: blue 9 2 3 1, taken by Cy.",
        "trick 1: B9 B2 B3 B1 (won by Cy)",
        "trick 1: B9 B2 B3 B1 (Cy won)",
        "trick 1: B9 B2 B3 B1 - Cy wins",
        "trick 1: B9 B2 B3 B1 -> Cy",
        "trick 1: B9 B2 B3 B1, winner: Cy",
        "trick 1: Cy took B9 B2 B3 B1",
        "trick 1 won by Cy: B9 B2 B3 B1",
        "trick 1 (Cy won): B9 B2 B3 B1",
        "played: B9 B2 B3 B1 won by Cy",
        "played:\n  B9 B2 B3 B1 won by Cy",
        "played:\n  B9 B2 B3 B1 winner: Cy",
        "played:\n  Cy won: B9 B2 B3 B1",
        "played:\n  won by Cy: B9 B2 B3 B1",
    ],
)
def test_a_pile_has_many_spellings(line):
    deal = crew.parse(f"{FOUR}{line}\ntrick 2: Di G1, Cy G2")
    assert deal.piles == (Pile(1, 2),)
    assert deal.played == ("B1", "B2", "B3", "B9", "G2", "G1")


def test_named_players_need_no_pile():
    deal = crew.parse(FOUR + "trick 1: Cy B9, Ada B2, Di B3, Ben B1, won by Cy")
    assert (deal.piles, deal.played) == ((), ("B2", "B1", "B9", "B3"))


def test_a_named_r4_shows_the_leader():
    text = "Ada: ?\n" + OTHERS + "trick 1: Ada R1, Ben R2, Cy R4, Di R3"
    assert crew.parse(text).commander == 2
    assert parse_json(hands=[["?"] * 10] * 4, played=[{"seat": 3, "card": "R4"}]).commander == 3


def test_hands_after_play_get_an_unknown_card_for_each_pile():
    text = "hands: now\ndeck: partial\nAda: R4\nBen: B2\nCy: G1\n"
    deal = crew.parse(text + "trick 1: P1 P5 P9 won by Ada\ntrick 2: B4 B1 B7")
    assert deal.hands == (("B4", "R4", "?"), ("B1", "B2", "?"), ("B7", "G1", "?"))
    assert deal.unseen == ("P1", "P5", "P9")


def test_hands_after_play_are_filled_up():
    deal = crew.parse("hands: now\n" + FOUR.replace("B2 ", "") + "played: B2 B1")
    assert deal.hands == (tuple(HANDS[0]), ("B1", *"?" * 9), ("?",) * 10, ("?",) * 10)


def test_a_known_hand_gives_the_mark():
    text = FOUR + "distress: left P1 ? ? P2\ntrick 1: B9 B2 B3 B1 won by Cy\n"
    deal = crew.parse(text + "communication: Ada B5\ncommunication: Ada P2 before trick 1")
    assert [shown.mark for shown in deal.communications] == ["lowest", "lowest"]


def test_a_dead_zone_needs_no_mark():
    tasks = "mission: 6\ntask: P1 Ada\ntask: P2 Ben\ntask: P3 Cy\n"
    assert crew.parse(FOUR + tasks + "communication: Ben B7").communications[0].mark is None


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (
            THREE + "Ben: ?\nCy: ?",
            2,
            say("hand.who-has-more", count=14, example="Ben: ? (14 cards)", players=("Ben", "Cy")),
        ),
        (FOUR.replace("Di: ?", "Di: *"), 4, "hand.rest-beside-unknown"),
        (FOUR.replace("Di: ?", "Di: * ?"), 4, "hand.rest-and-unknown"),
        (FOUR.replace("Di: ?", "Di: ? ? ?"), 4, ["hand.wrong-size", "hint.several-unknown"]),
        (FOUR.replace("Di: ?", "Di: B4"), 4, ["hand.wrong-size", "hint.add-unknown"]),
        (FOUR.replace("Di: ?", "Di: B4 9 unknown"), 4, "hand.rank-or-unknown-count"),
        (FOUR.replace("Di: ?", "Di: B4? G1"), 4, "hand.doubtful-card"),
        (
            FOUR.replace("Di: ?", "Di: B4 (10 cards)"),
            4,
            say("hand.stated-size", cards=1, player="Di", size=10),
        ),
        (FOUR.replace("Di: ?", "Di: ? (11 cards)"), 4, say("hand.wrong-size", sizes=(10,))),
        (FOUR.replace("Di: ?", "Di:\nBlue: 4 ?"), 5, "hand.unknown-in-suit"),
        (FOUR.replace("Di: ?", "Di: B2 ?"), 4, say("fault.dealt-twice", card="B2")),
        (FOUR.replace("R4", "R4 ?"), 1, say("hand.wrong-size", cards=10, fills=True)),
        (
            FOUR.replace("R4", "R3"),
            4,
            ["fault.leader-unknown", say("hint.leader-line", player="Ben")],
        ),
        (FOUR.replace("R4", "R3") + "leader: Ada", 5, say("fault.leader-lacks-r4", player="Ada")),
        (FOUR.replace("B2 ", "") + "played: B2 B1 B3 B4", 1, ["hand.wrong-size", "hint.held"]),
        (FOUR + "taks: B7 ?", 5, say("text.misspelt-keyword", keyword="tasks")),
        (FOUR + "trick 1: B2 ? B3 B4", 5, "played.unknown-card"),
        (
            FOUR + "trick 1: B2 B3 B4 won by Ada",
            5,
            say("played.line-size", cards=3, hands=4, trick=1),
        ),
        (
            FOUR + "trick 1: B2 B3 B4 B1 won by Adda",
            5,
            ["text.no-such-player", say("error.did-you-mean", word="Ada")],
        ),
        (
            FOUR + "trick 1: Ada B2, Ben B3, Cy B4, Di B1 won by Di",
            5,
            say("rebuild.other-winner", trick=1, winner="Cy"),
        ),
        (FOUR + "played: Ada B1", 5, say("rebuild.not-held", card="B1", player="Ada")),
        (FOUR + "played: Ada B2, Ben B5", 5, say("rebuild.held-by-other", holder="Ada")),
        (FOUR + "communication: Ben B7", 5, say("played.mark-unknown", card="B7")),
        (
            FOUR + "distress: left P1 ? ? ?\ncommunication: Ada P4",
            6,
            say("played.mark-unknown", card="P4"),
        ),
        (FOUR + "distress: left P1 ?", 5, "fault.one-card-each"),
        (FOUR + "deck: partial", 5, "hand.deck-unlisted"),
        ("deck: P12 B123 R4\nAda: P1 R3\nBen: ?\nCy: ?", 2, say("fault.not-in-deck", card="R3")),
        ("deck: P121 B123 R4\nAda: P1 R4\nBen: ?\nCy: ?", 1, say("input.deck-twice", card="P1")),
        (
            "deck: P1234 B123 R4\nAda: P1 R4\nBen: ?\nCy: ?",
            1,
            say("hand.undealable", cards=8, hands=3),
        ),
        (THREE + "Ben: ?\n" + JARVIS.replace("G1/?", "?/G1"), 3, "fault.column-top-unknown"),
        (THREE + "Ben: ?\n" + JARVIS.replace("G1/?", "?"), 3, "hand.unknown-outside-columns"),
        (
            THREE + "Ben: ?\n" + JARVIS + "distress: left P1 ? G1\nplayed: R4",
            4,
            say("fault.signal-unknown", dummy="name.jarvis", passes=False),
        ),
        (
            SMALL + "trick 1: P1 P5 P9 won by Ben",
            5,
            say("rebuild.other-winner", card="P9", stated="Ben", trick=1, winner="Ada"),
        ),
        (
            SMALL + "trick 1: P1 B1 P9 won by Ada",
            5,
            say("rebuild.two-from-one-hand", cards=("P1", "B1"), player="Ben"),
        ),
        (
            "hands: now\n" + FOUR + "distress: left P2 ? ? ?",
            6,
            say("rebuild.dealt-or-passed", card="P1"),
        ),
        ("hands: now\nAda: ?\n" + OTHERS, 5, ["rebuild.leader-unknown", "hint.leader"]),
    ],
)
def test_a_fault_in_text_names_its_line_and_cause(text, line, cause):
    assert_refused(text, line, cause)


@pytest.mark.parametrize(
    ("fields", "place", "cause"),
    [
        ({"hands": [["R4", "?"], ["?"] * 2, ["?"] * 2]}, ("deck",), "fault.deck-unlisted"),
        ({"deck": ["P1"]}, ("hands", 0), say("fault.not-in-deck", card="P4")),
        ({"deck": [*HANDS[0], "B1"]}, ("deck",), say("fault.deck-size", count=40, deck=11)),
        (
            {"hands": [["R4"], ["P1"], ["P2"]], "deck": ["R4", "P1", "P2", "P3"]},
            ("deck",),
            say("fault.deck-size", deck=4),
        ),
        ({"played": ["?"]}, ("played", 0), "input.card-unknown"),
        ({"played": ["B2", PILE]}, ("played", 1), "json.trick-unfinished"),
        (
            {"played": [{"cards": ["B2"], "winner": 0}]},
            ("played", 0),
            say("json.pile-size", count=1, hands=4),
        ),
        (
            {"played": [PILE | {"winner": 4}]},
            ("played", 0, "winner"),
            say("fault.no-such-seat", last=3),
        ),
        (
            {"played": [{"cards": ["B2"]}]},
            ("played", 0),
            say("json.key-missing", key=('"winner"',)),
        ),
        (
            {"played": [PILE, {"seat": 2, "card": "P1"}]},
            ("played", 1),
            say("rebuild.held-by-other", holder=0),
        ),
        ({"covers": {"?": "P2"}}, ("covers",), "input.card-unknown"),
    ],
)
def test_a_fault_in_json_names_its_field_and_cause(fields, place, cause):
    error = refusal(parse_json, **{"hands": HANDS} | fields)
    assert error.place == place
    assert_says(error, cause)


def test_a_listed_deck_gets_no_warning():
    deal = crew.random_deal(players=4, tasks=0, seed=1)
    deck = [card for hand in deal.hands for card in hand[1:]]
    assert deal_warning(parse_json(hands=[["?"] * 9] * 4, deck=deck, leader=0)) is None


@pytest.mark.long
def test_mangled_text_gives_a_deal_or_a_message():
    pieces = ["?", "??", "/?", "(9 cards)", "won by", "Ada", ":", "\n", "hands: now\n", "*", "->"]
    rng, read = random.Random(1), 0
    texts = [crew.to_text(half_forgotten(*game)) for game in games(30)]
    for _ in range(1000):
        words = rng.choice(texts).split(" ")
        at = rng.randrange(len(words))
        words[at : at + rng.randint(0, 1)] = rng.sample(pieces, rng.randint(0, 2))
        with suppress(crew.DealError):
            read += crew.parse(" ".join(words)).hidden
    assert read > 50


@pytest.mark.parametrize("command", ["moves", "why", "draft", "export", "crosscheck", "rules"])
def test_a_command_that_needs_every_card_says_so(command, tmp_path):
    (path := tmp_path / "deal.crew").write_text(FOUR + "task: B7 Ada")
    done = run(command, str(path))
    assert done.returncode == 2
    assert_says(done.said, say("needs-every-card.hand", player="Ben", cards=10))


@pytest.mark.parametrize(
    "ask",
    [
        *(crew.moves, crew.why, crew.draft, crew.export, crew.compare_readings),
        *(crew.Game, crew.Position),
        lambda deal: crew.draft(deal, reopen=True),
        lambda deal: crew.crosscheck([deal]),
        lambda deal: next(crew.pick_deals([deal], "winnable")),
        lambda deal: crew.write_proof(deal, "proof"),
    ],
)
@pytest.mark.parametrize("gap", ["hand", "signal", "pile"])
def test_a_function_that_needs_every_card_says_so(ask, gap, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    full = crew.parse(SMALL + "task: B7 Cy\nplayed: P9 P1 P5")
    deal = {
        "hand": crew.parse(FOUR),
        "signal": replace(full, distress=Signal("left", ("B4", "?", "?"))),
        "pile": replace(full, piles=[Pile(1, 0)]),
    }[gap]
    assert refusal(ask, deal).code == f"needs-every-card.{gap}"
