"""The catalogue against the source: every key and argument fits, and no sentence is elsewhere."""

import ast
import re
from fnmatch import fnmatch
from functools import cache

import pytest

from crew.model.cards import BIT
from crew.model.language.choice import codes
from crew.model.language.message import Seat, Verbatim, say
from crew.model.language.render import ENGLISH, PARTS
from support.command import ROOT
from support.words import (
    GERMAN,
    KOREAN,
    OTHERS,
    in_each_language,
    latin_words,
    own_words,
    sentences,
    templates,
)

ENTRIES = ENGLISH.entries
every_language = pytest.mark.parametrize("language", [ENGLISH, *OTHERS], ids=lambda each: each.code)
# The renderer's own, and the one that is shown without it.
BUILT_IN = ("thousands", "decimal", "large", "percent", "language", "list.*", "app.too-old")


def sources(pattern):
    return [path for top in ("model", "solver", "cli") for path in (ROOT / top).rglob(pattern)]


def patterns(node):
    """The keys that an expression may give, with `*` for a part that is worked out."""
    if isinstance(node, ast.IfExp):
        return patterns(node.body) + patterns(node.orelse)
    if isinstance(node, ast.JoinedStr):
        return ["".join(v.value if isinstance(v, ast.Constant) else "*" for v in node.values)]
    assert isinstance(node, ast.Constant), f"a key is written out: {ast.unparse(node)}"
    return [node.value]


@cache
def calls():
    """For each `say`: its key, and the names of its arguments, or None if they are not plain."""
    found = []
    for path in sources("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say":
                names = {keyword.arg for keyword in node.keywords}
                found += [(key, None if None in names else names) for key in patterns(node.args[0])]
    for path in sources("*.js"):
        for _, key in re.findall(r"""\b(?:say|words)\(\s*(["`])(.+?)\1""", path.read_text()):
            found.append((re.sub(r"\$\{.*?\}", "*", key), None))
    return found


def arguments(entry):
    """Those that fill a slot or pick a form."""
    if isinstance(entry, str):
        slots = (part[1:-1].split(":")[0] for part in re.findall(PARTS, entry) if part[0] == "{")
        return {name.lower() for name in slots if name not in BIT and name[0] != "~"}
    ((name, cases),) = entry.items()
    return {name}.union(*map(arguments, cases.values())) - {"form"}


@pytest.mark.long
def test_every_message_has_its_entry_and_just_its_arguments():
    for key, names in calls():
        if key == "particle.*":
            continue  # English has none
        entries = [ENTRIES[each] for each in ENTRIES if fnmatch(each, key)]
        assert entries, key
        if names is not None and "*" not in key:
            assert arguments(entries[0]) == names, key


def test_every_entry_is_used():
    used = {key for key, _ in calls()}.union(BUILT_IN)
    families = [key for key in used if "*" in key]
    assert [k for k in ENTRIES if k not in used and not any(fnmatch(k, f) for f in families)] == []


@every_language
def test_every_entry_has_a_form_for_any_value(language):
    def complete(entry):
        if isinstance(entry, str):
            return True
        (cases,) = entry.values()
        return "other" in cases and all(map(complete, cases.values()))

    assert [key for key, entry in sentences(language).items() if not complete(entry)] == []


@every_language
def test_marks_are_closed_and_a_card_is_a_slot(language):
    for key, entry in sentences(language).items():
        for template in templates(entry):
            assert template.count("`") % 2 == template.count("**") % 2 == 0, key
            outside = re.sub(r"`.*?`|\{.*?\}", "", template)
            assert not re.search(r"\b([PBGY][1-9]|R[1-4])\b", outside), key


def test_every_catalogue_is_tested():
    assert set(codes()) == {each.code for each in (ENGLISH, *OTHERS)}


@in_each_language
def test_a_translation_has_the_same_keys_and_all_its_particles(language):
    grammar = {k for k in language.entries if k.split(".")[0] in ("reading", "sound", "particle")}
    assert language.entries.keys() - grammar == ENTRIES.keys()
    particles = re.findall(r"\{~(\w+)\}", str(sentences(language)))
    assert {f"particle.{name}" for name in particles} <= grammar


def forms(entry, picks=()):
    """Each template, with the case of each argument that leads to it and the cases passed over."""
    if isinstance(entry, str):
        return [(dict(picks), entry)]
    ((name, cases),) = entry.items()
    case = {each: {"1": "one"}.get(each, each) for each in cases}
    return [
        form
        for each, inner in cases.items()
        for form in forms(inner, (*picks, (name, (case[each], set(case.values())))))
    ]


def agree(one, other):
    """Whether some arguments pick both of two forms."""

    def fit(a, b):
        return a[0] == b[0] or (a[0] == "other" and b[0] not in a[1])

    shared = (one.keys() & other.keys()) - {"form"}
    return all(fit(one[name], other[name]) or fit(other[name], one[name]) for name in shared)


@in_each_language
def test_no_form_of_a_translation_drops_an_argument_or_invents_one(language):
    faults = set()
    for key, entry in sentences(language).items():
        faults |= {(key, name) for name in arguments(entry) - arguments(ENTRIES[key])}
        for picks, template in forms(entry):
            # A form that is for one value may spell it out.
            told = arguments(template) | {name for name in picks if picks[name][0] != "other"}
            english = [arguments(t) for theirs, t in forms(ENTRIES[key]) if agree(theirs, picks)]
            faults |= {(key, name) for name in set.intersection(*english) - told}
    assert faults == set()


@in_each_language
def test_a_headline_keeps_its_stress(language):
    for key, entry in sentences(language).items():
        stressed = [{"**" in each for each in templates(e)} for e in (entry, ENTRIES[key])]
        assert stressed[0] == stressed[1], key


def test_no_translation_has_english():
    common = latin_words(
        "the a of is are to and or not no with can must cannot has have this that it for you your"
        " card cards trick tricks task tasks player players win wins won lost deal"
    )
    assert not own_words("de") & common
    names = "crew json lines sat cp cnf dimacs drat csv pdf rtf html utf id mb ios ctrl enter bga"
    names += " assistant submarine dask pettingzoo node js npm pip file name dir words"
    assert own_words("ko") - latin_words(names) == set()


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("철수", "철수가 B7을 따야 합니다."),
        ("지은", "지은이 B7을 따야 합니다."),
        ("나", "내가 B7을 따야 합니다."),
        ("하나", "하나가 B7을 따야 합니다."),
        ("Joon", "Joon이 B7을 따야 합니다."),
        ("Zoë", "Zoë가 B7을 따야 합니다."),
        (say("name.player", number=3), "플레이어 3이 B7을 따야 합니다."),
        (say("name.player", number=4), "플레이어 4가 B7을 따야 합니다."),
    ],
)
def test_a_korean_particle_follows_a_name(name, sentence):
    assert KOREAN.text(say("demand.task", owner=Seat(0, name), card="B7")) == sentence


def test_a_korean_particle_follows_a_digit_a_list_and_the_word_before_a_bracket():
    def won(*cards):
        return KOREAN.text(say("lost.won-first", winner=Seat(0, "민수"), cards=cards)).split()[1]

    assert " ".join(won(f"P{rank}") for rank in range(1, 10)) == (
        "P1로 P2로 P3으로 P4로 P5로 P6으로 P7로 P8로 P9로"
    )
    assert KOREAN.text(say("ruling.to-win", owner=Seat(0, "민수"), cards=["P1", "B2"])) == (
        "민수는 아직 P1과 B2를 따야 합니다."
    )
    passes = say("door.seat.passes", player=Seat(0, "지은"))
    assert KOREAN.addressing(0).text(passes) == "지은(나)이 패스합니다."
    assert KOREAN.spans(say("advice.play", card="B6"))[1] == ("strong", "을 내세요.")


@pytest.mark.parametrize(
    ("message", "german"),
    [
        (say("doubt.about", count=1_500_000), "rund 1,5 Mio."),
        (say("bench.nodes", count=12_000), "Knoten: 12.000"),
        (
            say(
                "lost.win-with.never",
                owner=Seat(0, "Ada"),
                kind=say("kind.colour", suit=say("suit.pink")),
            ),
            "Ada hat keinen Stich mit einer roten Karte gewonnen.",
        ),
        (
            say(
                "bga.attempt",
                number=1,
                mission=2,
                outcome="failed",
                tricks=say("count.tricks", count=3),
            ),
            "Versuch 1: Mission 2, verloren nach 3 Stichen.",
        ),
        (say("error.did-you-mean", word=Verbatim("Ada")), "Meinst du Ada?"),
    ],
)
def test_german(message, german):
    assert GERMAN.text(message) == german


def test_a_large_number_is_grouped_as_its_language_does():
    about = say("doubt.about", count=230_000_000)
    assert [each.text(about) for each in (ENGLISH, KOREAN)] == ["about 230 million", "약 2.3억"]
