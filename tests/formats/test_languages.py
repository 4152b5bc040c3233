"""Deals that are typed in Korean or German mean what the English ones do."""

import json
import re

import pytest

import crew
from crew import Task
from crew.model.formats.text.languages import meanings
from crew.model.formats.text.lexer import KEYWORDS, split
from crew.model.language.reading import spellings
from support.refusals import refusal
from support.words import in_each_language, sentences, templates

HANDS = """Ada: P1 P4 P7 B2 B5 B8 G3 G6 Y9 R4
Ben: P2 P5 P8 B3 B6 B9 G1 G7 Y1 R2
민수: P3 P6 P9 B1 G2 G8 Y2 Y3 Y4 R1
지은: *
"""
HIDDEN = "Ada: P1 P4 P7 B2 B5 B8 G3 G6 Y9 R4\nBen: ?\n민수: ?\n지은: ?\n"
FIVE = crew.to_text(crew.random_deal(players=5, tasks=0, seed=1)).replace("Player ", "N")
SEA = f"game: deep-sea\n{HANDS}"


def same(base, english, *others):
    wanted = crew.parse(base + english)
    for other in others:
        assert crew.parse(base + other) == wanted, other


@pytest.mark.parametrize(
    "lines",
    [
        ("mission: 16", "Mission: Nr. 16", "미션: 16", "임무: 16", "임무 16", "미션: 16번"),
        (
            "task: B8 민수 [1]",
            "Auftrag: blau 8 민수 zuerst",
            "임무: 파랑 8 민수 [1]",
            "과제: B8 민수 1번",
        ),
        ("task: B8 지은 omega", "Auftrag: B8 für 지은 als letzter", "임무: 지은이 파랑 8 오메가"),
        ("task: B8 Ben >>", "Aufträge:\n- B8 Ben 2 Pfeile", "임무:\n파랑 8 Ben에게 화살표 2개"),
        ("task: B8 ?", "AUFTRAG: B8 offen", "Auftraege: B8", "임무: 파랑8 미정", "임무 카드: B8 ?"),
        (
            "task: B3 Ada\ntask: Y4 민수 [1]",
            "task: Ada B3, 민수 Y4 [1]",
            "Aufträge: Ada: blau 3, 민수: gelbe 4 (1)",
            "임무: Ada 파3, 민수 노4 [1]",
        ),
        ("played: P1 P2 P3 B4", "Erster Stich: P1 P2 P3 B4", "첫 트릭: 분1 분2 분3 파4 → 민수 승"),
        ("distress: right P1 P2 P3 B4", "Notsignal: gegen den Uhrzeigersinn P1 P2 P3 B4"),
        (
            "distress: left P1 P2 P3 B4",
            "구조 신호: 시계 방향 P1 P2 P3 B4",
            "Notsignal: nach links, Ben rot 2, Ada rot 1, 지은 blau 4, 민수 rot 3",
            "구조 신호: 왼쪽으로 Ada P1, Ben P2, 민수 분3, 지은 파4",
        ),
        ("objective: 민수 wins at most 2 tricks", "하우스 룰: 민수는 트릭을 2번 넘게 따면 안 된다"),
        ("objective: Ben wins trick 1", "하우스 룰: Ben은 1번째 트릭을 딴다"),
        ("tasks: none", "Aufträge: keine", "임무: 없음"),
        ("distress: open", "Notsignal: erlaubt", "구조 신호: 허용", "조난신호: 미정"),
        (
            "distress: left P1 P2 P3 B4",
            "Notsignal: nach links P1 P2 P3 B4",
            "구조 신호: 왼쪽으로 P1 P2 P3 B4",
        ),
        ("leader: Ben", "Kommandant: Ben", "Käpt\u2019n: Ben", "사령관: Ben", "선: Ben"),
        ("players: 4", "Spieler: vier", "인원: 4명", "플레이어: Ada, Ben, 민수와 지은"),
        (
            "mission: 50\nroles: 민수, 지은",
            "Mission: 50\nGewählt: 민수 und 지은",
            "미션: 50\n지목: 민수랑 지은",
        ),
        ("note: x: y", "Notiz: Ada's \"Abend", "메모: 금요일: 3판"),
        ("game: deep-sea", "Spiel: Die Crew: Mission Tiefsee", "Spiel Tiefsee", "게임: 딥 씨 크루"),
        ("game: planet-nine", "Spiel: Reist gemeinsam zum 9. Planeten", "게임: 스페이스 크루"),
        (
            "played: P1 P2 P3 B4",
            *(
                "Stich 1: rot 1, rot 2, rot 3, blau 4",
                "1. Stich: P1 P2 P3 B4",
                "트릭 1: P1 P2 P3 B4",
            ),
            *(
                "1번째 트릭: P1 P2 P3 B4",
                "낸 카드: P1 P2 P3 B4 승자 민수",
                "트릭1: P1 P2 P3 B4 민수가 땀",
            ),
            "Gespielt: Ada eröffnet mit P1, Ben spielt P2, 민수 P3 und 지은 B4",
            "Gespielt: B4 P3 P2 P1 gewonnen von 민수, Reihenfolge vergessen",
            "낸 카드: Ada가 P1, Ben은 P2, 민수 P3, 지은이 파랑 4",
        ),
        (
            "communication: Ada P7 highest before trick 1",
            *(
                "Funk: Ada zeigt rot 7 als höchste Karte vor dem ersten Stich",
                "Kommunikation: Ada P7 oben",
            ),
            *("통신: Ada 분홍 7 가장 높은 카드 첫 트릭 전", "통신: Ada가 P7 최고"),
        ),
    ],
    ids=lambda lines: lines[0],
)
def test_a_statement(lines):
    same(HANDS, *lines)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("task: Ada B3 Ben", "task-line.owner-first"),
        ("task: Ada B3 > Ben G1", "task-line.owner-first"),
        ("Hausregel: Ben muss keinen Stich gewinnen", "text.unreadable"),
        ("Auftrag: gelb 4 Ben als vorletztes", "text.unreadable"),
        ("distress: left Ada P1, Ada P4", "text.distress"),
        ("distress: left Ada P1 Ben", "text.distress"),
        ("Ohne: Ben Rot, Ada Blau", "text.lacks"),
    ],
)
def test_a_refusal_names_a_true_cause(line, code):
    assert refusal(crew.parse, HANDS + line).code == code


def test_a_korean_who_is_called_i():
    hands = HANDS.replace("민수", "나")
    same(hands, "played: P1 P2 P3 B4 won by 나", "트릭 1: P1 P2 P3 B4 내가 땀")
    assert refusal(crew.parse, f"{hands}트릭 1: P1 P5 P3 B4 내가 땀")


def test_what_is_not_known_and_what_is_still_held():
    same(
        HIDDEN,
        "lacks: Ben green or 9s",
        "Ohne: Ben Grün oder Neunen",
        "없는 카드: Ben 초록 또는 숫자 9",
    )
    for english, other in (("*", "der Rest"), ("*", "나머지")):
        assert crew.parse(HANDS.replace(english, other)) == crew.parse(HANDS)
    for english, *others in (
        ("? (10 cards)", "? (10 Karten)", "모름 (10장)"),
        ("P2 and the rest unknown", "P2 und Rest unbekannt", "P2 나머지 모름"),
        ("no green ?", "kein Grün ?", "초록 없음 ?"),
    ):
        found = [
            crew.parse(HIDDEN.replace("Ben: ?", f"Ben: {each}")) for each in (english, *others)
        ]
        assert found[1:] == found[:1] * 2
    held = "deck: partial\nA: R4\nB: B1\nC: B2\nplayed: P1 P2 P3\n"
    same(held, "hands: now", "Hände: jetzt", "손패: 현재")


def test_the_hand_over():
    base = f"{FIVE}task: P1 N1\n"
    same(
        base,
        "handover: P1 from N1 to N2",
        "Übergabe: P1 von N1 an N2",
        "임무 넘김: N1이 P1을 N2에게",
    )


def test_the_dummy_has_a_name_in_each_language():
    deal = crew.random_deal(players=2, tasks=2, seed=1, owners=True)
    text = crew.to_text(deal, lang="ko")
    assert crew.parse(text) == crew.parse(text.replace("자비스:", "JARVIS:")) == deal
    flat = "deck: partial\n철수: P1\n영희: R4\n자비스: P3"
    assert refusal(crew.parse, flat).code == "hand.needs-columns"


@pytest.mark.parametrize(
    "rules",
    [
        ("Ben wins no trick", "Ben darf keinen Stich gewinnen", "Ben은 트릭을 하나도 따지 않는다"),
        ("a 1 wins a trick", "eine 1 gewinnt einen Stich", "숫자 1로 트릭을 딴다"),
        ("no 9 wins a trick", "keine 9 gewinnt einen Stich", "숫자 9로 트릭을 따면 안 된다"),
        ("Ada never leads pink", "Ada eröffnet nie mit Rot", "Ada는 분홍으로 시작하지 않는다"),
        ("nobody leads pink", "Niemand eröffnet mit Rot", "아무도 분홍으로 트릭을 시작하지 않는다"),
        (
            "Ada wins more tricks than 민수",
            "Ada gewinnt mehr Stiche als 민수",
            "Ada는 민수보다 트릭을 많이 딴다",
        ),
        (
            "Ada wins at least 2 more tricks than Ben",
            "Ada holt mindestens zwei Stiche mehr als Ben",
            "Ada는 Ben보다 트릭을 2번 이상 더 많이 따야 한다",
        ),
        ("Ada wins the most tricks", "Ada macht die meisten Stiche", "Ada가 트릭을 가장 많이 딴다"),
        (
            "지은 captures all pink",
            "지은 muss alle roten Karten gewinnen",
            "지은이 분홍 카드를 모두 딴다",
        ),
        (
            "민수 captures at least 3 pink",
            "민수 gewinnt mindestens 3 rote Karten",
            "민수는 분홍을 3장 이상 딴다",
        ),
        ("Ben wins the last trick", "Ben gewinnt den letzten Stich", "Ben이 마지막 트릭을 따기"),
        (
            "Ben wins no trick among the first 3 tricks",
            "Ben gewinnt keinen der ersten drei Stiche",
            "Ben은 처음 세 트릭 중 트릭을 따지 않는다",
        ),
        (
            "everyone but Ada wins exactly 1 trick",
            "jeder außer Ada gewinnt genau einen Stich",
            "Ada를 제외한 모두가 트릭을 정확히 한 번 딴다",
        ),
    ],
    ids=lambda rules: rules[0],
)
def test_a_house_rule(rules):
    same(
        HANDS,
        *(
            f"{keyword}: {rule}"
            for keyword, rule in zip(("objective", "Hausregel", "하우스 룰"), rules, strict=True)
        ),
    )


@pytest.mark.parametrize(
    "rule",
    [
        *(
            "Ben muss keinen Stich gewinnen",
            "Ben darf einen Stich gewinnen",
            "Ben gewinnt 2 Stiche",
        ),
        *("Ben gewinnt vielleicht einen Stich", "Ben gewinnt einen Stich, aber nicht mit Rot"),
        *(
            "Ben은 트릭을 2번 딴다",
            "Ben은 트릭을 딸 수 있다",
            "Ben은 트릭을 따지 않아도 된다",
            "Ben은 분홍만 딴다",
        ),
    ],
)
def test_a_house_rule_that_is_not_sure_is_refused_in_the_words_that_were_typed(rule):
    error = refusal(crew.parse, f"{HANDS}objective: {rule}")
    assert error.line == 5
    assert all(
        given in rule for given in re.findall("'(.*?)(?:\\.\\.\\.)?'", str(error).split("Write")[0])
    )


@in_each_language
def test_every_task_card_is_named_by_its_own_words(language):
    for card in crew.task_cards(lang=language.code):
        assert crew.task_cards(card.text)[0].id == card.id
        assert crew.parse(f"{SEA}task: Ben: {card.text}").tasks == (Task(id=card.id, owner=1),)


@pytest.mark.parametrize(
    ("name", "wordings"),
    {
        "first-trick": ("Ich gewinne den ersten Stich.", "나는 첫 번째 트릭을 딴다"),
        "no-tricks": ("Ich gewinne 0 Stiche", "트릭을 한 번도 따지 않는다"),
        "only-run-of-3": ("Ich gewinne genau 3 Stiche in Folge", "정확히 3트릭 연속으로 따기"),
        "first-and-last-trick": (
            "Ich gewinne den ersten und letzten Stich",
            "첫 트릭과 마지막 트릭 획득",
        ),
        "at-least-5-pink": ("Ich gewinne mindestens 5x Rot", "분홍 최소 5장 획득하기"),
        "exactly-3-6s": ("genau drei 6er", "6을 딱 세 장 따기"),
        "no-pink-blue": ("Ich gewinne kein Rot oder Blau", "분홍과 파랑 카드 획득 금지"),
        "win-5-with-7": ("mit einer 7 eine 5 gewinnen", "7로 5를 딴다"),
        "fewer-than-captain": (
            "Ich gewinne weniger Stiche als der Käpt'n (Ich bin nicht der Käpt'n)",
            "함장보다 적은 트릭 따기",
        ),
        "trick-all-below-7": (
            "Ich gewinne einen Stich, dessen Kartenwerte alle kleiner als 7 sind."
            " U-Boote sind im Stich nicht erlaubt",
        ),
        "trick-all-even": (
            "Ich gewinne einen Stich, der nur gerade Zahlen enthält",
            "짝수로만 이루어진 트릭 따기",
        ),
        "never-lead-pink-green": (
            "Ich eröffne keinen Stich mit Rot oder Grün",
            "분홍 또는 초록으로 리드하지 않기",
        ),
        "predict-secret": ("Ich gewinne X Stiche (geheim)", "트릭 수를 비밀로 예측"),
    }.items(),
)
def test_other_wordings(name, wordings):
    for words in wordings:
        assert crew.parse(f"{SEA}task: {words} Ben").tasks == (Task(id=name, owner=1),), words
        record = crew.to_json(crew.parse(SEA)) | {"tasks": [{"id": words}]}
        assert crew.parse(json.dumps(record)).tasks == (Task(id=name),)


@pytest.mark.parametrize(
    "words",
    [
        *(
            "eine 7 mit einer 5 gewinnen",
            "mit einer 5 eine 7 gewinnen",
            "mehr blaue als gelbe Karten",
        ),
        *("Ich gewinne die rote 3 nicht", "höchstens zwei Siebenen", "zwei Stiche gewinnen"),
        *(
            "die rote 1 oder die grüne 7",
            "nicht den ersten Stich gewinnen",
            "der Käpt'n gewinnt mehr Stiche",
        ),
        *(
            "5로 7 따기",
            "파랑 카드를 노랑 카드보다 많이 따기",
            "노랑보다 파랑을 많이 따기",
            "분홍 3을 따지 않기",
        ),
        *(
            "숫자 7을 2장 이하 따기",
            "트릭 2번 따기",
            "분홍 1 또는 초록 7 따기",
            "첫 트릭을 따지 않기",
            "분홍 3으로 따기",
        ),
        *(
            "함장이 트릭을 많이 따기",
            "분홍 3장 따기",
            "두 번째 트릭 따기",
            "분홍 카드를 따지 않아도 된다",
        ),
    ],
)
def test_a_near_match_is_never_taken(words):
    code = refusal(crew.parse, f"{SEA}task: Ben: {words}").code
    assert code in ("fault.no-such-task", "task-line.bare-card")


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("rote 3", "win-p3"),
        ("Käpt'n", "more-than-captain"),
        ("연속", "run-of-2"),
        ("잠수함", "no-subs"),
    ],
)
def test_a_search_needs_only_some_words(words, name):
    assert name in [card.id for card in crew.task_cards(words)]


@pytest.mark.parametrize(
    "title",
    [
        "Abend mit Notsignal",
        "Ben beginnt",
        "Ben gewinnt keinen Stich",
        "Tiefsee am Freitag",
        "금요일 3번째 미션",
        "구조 신호 사용",
        *("5단계 도전", "지은이부터 시작", "9로 이기면 안 되는 판", "카드 한 장씩 왼쪽으로 넘김"),
        "딥 씨 크루 모임",
    ],
)
def test_a_title_that_states_a_rule_is_refused(title):
    assert refusal(crew.parse, f"{title}\n{HANDS}").code == "title.unstated"


@pytest.mark.parametrize(
    "title",
    [
        "Spiel am Freitag",
        "Regeln egal",
        "Ohne Notsignal",
        "금요일 게임",
        "게임 모임",
        "초보 파티 3판째",
        "구조 신호 없이",
    ],
)
def test_any_other_title_is_ignored(title):
    assert crew.parse(f"{title}\n{HANDS}") == crew.parse(HANDS)


@pytest.mark.parametrize(
    "name", ["Stich", "Auftrag", "Spiel", "Notiz", "Ziel", "사령관", "선", "임무"]
)
def test_a_name_that_is_a_keyword_of_another_language_is_still_a_name(name):
    for text in (HANDS, HANDS + "task: B8 Ben\n"):
        assert crew.parse(text.replace("Ben", name)).names[1] == name


def test_among_english_keywords_spieler_1_is_a_name():
    text = "deck: partial\nSpieler 1: P1\nSpieler 2: P2\nSpieler 3: R4\n"
    assert crew.parse(f"{text}task: P1").names == ("Spieler 1", "Spieler 2", "Spieler 3")
    assert crew.parse(f"{text}Auftrag: P1").names == ()


def test_a_faulty_task_is_never_taken_for_a_hand():
    assert refusal(crew.parse, f"{HIDDEN}Auftrag: R1 ?").code == "fault.task-rocket"
    assert refusal(crew.parse, f"{HANDS}Auftag: B8 Ben").code == "text.misspelt-keyword"


@in_each_language
def test_each_keyword_that_a_sentence_shows_is_read(language):
    shown = (
        each
        for key, entry in sentences(language).items()
        if not key.startswith(("sea-file", "submarine", "help", "option", "cluster"))
        for each in templates(entry)
    )
    typed = (code for each in shown for code in each.split("`")[1::2])
    labels = {label for each in typed for label in re.findall(r'^([^:{"]+):', each)}
    english = {*KEYWORDS, "ada", "철수"}
    assert [
        each for each in labels if each.lower() not in english and not meanings(split(each))
    ] == []


def test_no_keyword_is_a_suit():
    suits = {word for words in spellings("suits").values() for word in words}
    assert suits.isdisjoint(word for words in spellings("keywords").values() for word in words)
