"""Printing a deal and reading it back gives the same deal, in both formats and all languages."""

import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import crew
from crew import Communication, Deal, HouseRule, Signal
from crew.model.cards import DECK, RANK, SUIT, cards_in
from crew.model.formats.text.lexer import KEYWORDS
from crew.model.language.choice import codes
from crew.model.setup import READINGS, TOKENS

AWKWARD = [
    *(
        "Ann",
        "ann",
        "나",
        "노",
        "Ann Lee",
        "Ann last",
        "Ann wins",
        "Ann 1",
        "Cy [2]",
        "[1]",
        ",",
        "Tash",
        "Ida",
        "O'Neil",
        "민준",
    ),
    *("Zoë", "Zoe\u0308", "a: b", "#1", "# x", '"', "\\", "\u201cA\u201d", " Bo", "Bo ", "x\ny"),
    *("1", ">", "?", "*", "Ω", "B7", "blue", "B", "A", "no", "the crew", "JARVIS", "Jarvis"),
    *("Player 1", "Player 2", "Player 3", "{", "[", "-", "to", "as", "shows", "distress signal"),
    *("Players", "Trick", "Trick 1", "Rosa", "S", "M", "S4", "Rest", "Everyone", "nobody", "파랑"),
    *("Tonoja", "Ann leads", "Ann never", "than", "more than Cy", "anyone else", "I", "x" * 200),
    *("Spieler 1", "Stich", "Auftrag", "Auf Zeit", "Mit", "Rot", "Ohne", "Jemand", "Von", "Die"),
    *(
        "임무",
        "선",
        "트릭",
        "자비스",
        "지은",
        "지",
        "장",
        "중",
        "가장",
        "플레이어 2",
        "누군가",
        "는",
    ),
    *("somebody", *KEYWORDS),
]
TEXT = st.text(st.characters(codec="utf-8"), max_size=6)
NAMES = st.one_of(st.sampled_from(AWKWARD), TEXT.filter(str.strip))
CARD_SETS = st.one_of(
    st.lists(st.sampled_from(DECK), max_size=4),
    st.sampled_from([*SUIT.values(), *RANK.values(), SUIT["P"] | RANK[9]]).map(cards_in),
)


@st.composite
def deals(draw):
    players, mission = draw(st.integers(2, 5)), draw(st.none() | st.integers(1, 50))
    tokens = [] if mission else draw(st.lists(st.sampled_from(TOKENS), unique=True, max_size=4))
    deal = crew.random_deal(
        players=players,
        seed=draw(st.integers(0, 999)),
        mission=mission,
        tasks=None if mission else len(tokens) + draw(st.integers(0, 2)),
        tokens=tokens,
        challenge=players < 4 and draw(st.booleans()),
        owners=draw(st.booleans()),
    )
    if not deal.covers and draw(st.booleans()):
        size = draw(st.integers(1, 4))
        hands = [hand[:size] for hand in deal.hands]
        deal = Deal(hands, leader=0)
    seat = st.integers(0, deal.seats - 1)
    trick = st.integers(-deal.tricks, deal.tricks).filter(bool)
    one_each = st.tuples(*map(st.sampled_from, deal.hands))
    bounds = {"at_least": st.integers(0, 2), "at_most": st.none() | st.integers(0, 4)}
    player = seat | st.just("somebody")
    objective = st.builds(
        HouseRule,
        st.sampled_from(["tricks", "leads"]),
        than=st.none() | player,
        seat=st.none() | player,
        cards=CARD_SETS,
        tricks=st.lists(trick, max_size=3),
        **bounds,
    ) | st.builds(
        HouseRule, st.just("cards"), seat=player, than=st.none() | player, cards=CARD_SETS, **bounds
    )
    marks = st.sampled_from([None, "highest", "lowest", "only"])
    shown = st.builds(Communication, seat, st.sampled_from(DECK), marks, st.integers(1, 2))
    options = {
        "id": st.none() | st.integers(-(10**30), 10**30) | TEXT | st.sampled_from(["7", "007"]),
        "names": st.lists(NAMES, min_size=deal.seats, max_size=deal.seats, unique=True),
        "leader": seat,
        "roles": st.lists(seat, min_size=deal.logbook_page.roles, max_size=deal.logbook_page.roles),
        "distress": st.just(True) | st.builds(Signal, st.sampled_from(["left", "right"]), one_each),
        "handover": st.just(True) | st.builds(crew.Handover, st.integers(0, 2), seat),
        "tokens": st.sampled_from(["changed", "unchanged", "unknown"]),
        "draws": one_each,
        "rules": st.lists(st.sampled_from(list(READINGS))),
        "objectives": st.lists(objective, max_size=3),
        # The readers take a whole trick of undealt cards for hands that are listed as held.
        "played": st.lists(st.sampled_from(DECK), max_size=9).filter(
            lambda cards: len(cards) < deal.seats or set(cards) & set(cards_in(deal.deck))
        ),
        "communications": st.lists(shown, max_size=2),
    }
    for field, values in options.items():
        if draw(st.integers(0, 3)):
            with suppress(crew.DealError):
                deal = replace(deal, **{field: draw(values)})
    return deal


def assert_round_trip(deal):
    for lang in codes():
        assert crew.parse(crew.to_text(deal, lang=lang).encode()) == deal
    assert crew.parse(json.dumps(crew.to_json(deal))) == deal


TASKS = [crew.Task("P1", 0, "1"), crew.Task("B1"), crew.Task("B2", 1, "2")]
SMALL = Deal([["P1", "P2"], ["B1", "B2"], ["G1", "R4"]], TASKS)


@given(deals())
@example(replace(SMALL, names=("Player 1", "Player 2", "Player 3")))
@example(replace(SMALL, id=""))
@settings(
    max_examples=300,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@pytest.mark.long
def test_printing_then_reading_gives_the_same_deal(deal):
    assert_round_trip(deal)


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.long(after=16)
def test_an_awkward_name_survives_in_every_statement(name):
    objectives = [HouseRule("tricks", seat=0, at_most=0), HouseRule("tricks", at_least=1)]
    objectives += [HouseRule("leads", seat=0, than=1), HouseRule("tricks", seat=1, than=0)]
    objectives += [HouseRule("cards", seat=0, than=2, cards=("P1",), at_least=1, at_most=2)]
    shown = [Communication(0, "P2", "highest")]
    names = (name, "Cy", "Ann" if name != "Ann" else "Di")
    deal = replace(SMALL, names=names, leader=0, objectives=objectives)
    assert_round_trip(deal)
    assert_round_trip(replace(deal, tasks=TASKS[:1], communications=shown))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.long(after=1)
def test_every_mission_survives(players):
    for mission in range(1, 51):
        assert_round_trip(crew.random_deal(players=players, seed=1, mission=mission))


def test_the_draw_and_the_columns_survive():
    deal = crew.random_deal(players=2, seed=3, mission=12)
    draws = (deal.hands[0][0], deal.hands[1][0], next(iter(deal.covers.values())))
    assert_round_trip(replace(deal, draws=draws))
    top, under = next(iter(deal.covers.items()))
    assert f"JARVIS:   {top}/{under} " in crew.to_text(deal)
