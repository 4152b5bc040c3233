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
from support.command import run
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


def test_known_hands_put_piles_in_order():
    for deal, position, rng in games(100):
        piled = replace(deal, piles=some_piles(position, rng))
        assert crew.parse(crew.to_text(piled)) == deal
        assert parse_json(**crew.to_json(piled)) == deal


def test_hands_after_play_never_list_a_card_with_the_wrong_player():
    read, faults = 0, []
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
                faults.append(str(error))
                continue
            read += 1
            assert (rebuilt.piles, rebuilt.played) == (deal.piles, deal.played)
            for found, dealt in zip(rebuilt.hands, full.hands, strict=True):
                assert len(found) == len(dealt)
                assert set(found) - {"?"} <= set(dealt)
    assert read > 400
    assert [f for f in faults if not re.search("may have been dealt|none is JARVIS's", f)] == []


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
        (THREE + "Ben: ?\nCy: ?", 2, "Ben or Cy was dealt 14 cards.*`Ben: . .14 cards.`"),
        (FOUR.replace("Di: ?", "Di: *"), 4, "write `.` here too"),
        (FOUR.replace("Di: ?", "Di: * ?"), 4, "`.` alone is enough"),
        (FOUR.replace("Di: ?", "Di: ? ? ?"), 4, "several `.` are one card each"),
        (FOUR.replace("Di: ?", "Di: B4"), 4, "add a `.`"),
        (FOUR.replace("Di: ?", "Di: B4 9 unknown"), 4, "a rank or a number of unknown cards"),
        (FOUR.replace("Di: ?", "Di: B4? G1"), 4, "only if it is certain"),
        (FOUR.replace("Di: ?", "Di: B4 (10 cards)"), 4, "Di has 1 card here, not 10"),
        (FOUR.replace("Di: ?", "Di: ? (11 cards)"), 4, "a hand of this deal has 10"),
        (FOUR.replace("Di: ?", "Di:\nBlue: 4 ?"), 5, "a card of any suit"),
        (FOUR.replace("Di: ?", "Di: B2 ?"), 4, "B2 is dealt twice"),
        (FOUR.replace("R4", "R4 ?"), 1, "10 cards and a `.`"),
        (FOUR.replace("R4", "R3"), 4, "as in `leader: Ada`"),
        (FOUR.replace("R4", "R3") + "leader: Ada", 5, "Ada has no unknown card"),
        (FOUR.replace("B2 ", "") + "played: B2 B1 B3 B4", 1, "`hands: now`"),
        (FOUR + "taks: B7 ?", 5, "did you mean `tasks:`"),
        (FOUR + "trick 1: B2 ? B3 B4", 5, "the cards of a trick must be known"),
        (FOUR + "trick 1: B2 B3 B4 won by Ada", 5, "trick 1 has 3 cards, not 4"),
        (FOUR + "trick 1: B2 B3 B4 B1 won by Adda", 5, "did you mean Ada"),
        (FOUR + "trick 1: Ada B2, Ben B3, Cy B4, Di B1 won by Di", 5, "Cy wins trick 1"),
        (FOUR + "played: Ada B1", 5, "Ada cannot have played B1"),
        (FOUR + "played: Ada B2, Ben B5", 5, "which Ada holds"),
        (FOUR + "communication: Ben B7", 5, "say how B7 was marked"),
        (FOUR + "distress: left P1 ? ? ?\ncommunication: Ada P4", 6, "say how P4 was marked"),
        (FOUR + "distress: left P1 ?", 5, "one card a seat"),
        (FOUR + "deck: partial", 5, "a smaller deck must list its cards"),
        ("deck: P12 B123 R4\nAda: P1 R3\nBen: ?\nCy: ?", 2, "R3 is not in the deck"),
        ("deck: P121 B123 R4\nAda: P1 R4\nBen: ?\nCy: ?", 1, "P1 is in the deck twice"),
        ("deck: P1234 B123 R4\nAda: P1 R4\nBen: ?\nCy: ?", 1, "8 cards cannot be dealt to 3"),
        (THREE + "Ben: ?\n" + JARVIS.replace("G1/?", "?/G1"), 3, "lies face up"),
        (THREE + "Ben: ?\n" + JARVIS.replace("G1/?", "?"), 3, "as in `B5/.`"),
        (THREE + "Ben: ?\n" + JARVIS + "distress: left P1 ? G1", 4, "that JARVIS gets"),
        (SMALL + "trick 1: P1 P5 P9 won by Ben", 5, "Ada wins trick 1 with P9, not Ben"),
        (SMALL + "trick 1: P1 B1 P9 won by Ada", 5, "Ben holds both P1 and B1"),
        ("hands: now\n" + FOUR + "distress: left P2 ? ? ?", 6, "may have been dealt P1"),
        ("hands: now\nAda: ?\n" + OTHERS, 5, "with `leader:`"),
    ],
)
def test_a_fault_in_text_names_its_line_and_cause(text, line, cause):
    with pytest.raises(crew.DealError, match=cause) as caught:
        crew.parse(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("fields", "place", "cause"),
    [
        ({"hands": [["R4", "?"], ["?"] * 2, ["?"] * 2]}, ("deck",), "list the deck"),
        ({"deck": ["P1"]}, ("hands", 0), "P4 is not in the deck"),
        ({"deck": [*HANDS[0], "B1"]}, ("deck",), "40 cards, but the deck has 11"),
        ({"hands": [["R4"], ["P1"], ["P2"]], "deck": ["R4", "P1", "P2", "P3"]}, ("deck",), "has 4"),
        ({"played": ["?"]}, ("played", 0), "must be known"),
        ({"played": ["B2", PILE]}, ("played", 1), "yet a pile follows it"),
        ({"played": [{"cards": ["B2"], "winner": 0}]}, ("played", 0), "4 cards, not 1"),
        ({"played": [PILE | {"winner": 4}]}, ("played", 0, "winner"), "seats are 0 to 3"),
        ({"played": [{"cards": ["B2"]}]}, ("played", 0), '"winner" is missing'),
        ({"played": [PILE, {"seat": 2, "card": "P1"}]}, ("played", 1), "Player 1 holds"),
        ({"covers": {"?": "P2"}}, ("covers",), "must be known"),
    ],
)
def test_a_fault_in_json_names_its_field_and_cause(fields, place, cause):
    with pytest.raises(crew.DealError, match=cause) as caught:
        parse_json(**{"hands": HANDS} | fields)
    assert caught.value.place == place


def test_a_listed_deck_gets_no_warning():
    deal = crew.random_deal(players=4, tasks=0, seed=1)
    deck = [card for hand in deal.hands for card in hand[1:]]
    assert deal_warning(parse_json(hands=[["?"] * 9] * 4, deck=deck, leader=0)) is None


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
    assert "needs every card, but Ben has 10 unknown cards" in " ".join(done.stderr.split())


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
    with pytest.raises(crew.DealError, match="needs every card"):
        ask(deal)
