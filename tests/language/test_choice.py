"""Which language an answer is in: `--lang`, the locale, `lang` in the library and in a record."""

import json
import pickle
import subprocess

import pytest
from rich.cells import cell_len

import crew
from crew.cli.main import COMMANDS, GROUPS
from crew.model.language.message import say
from crew.model.language.render import ENGLISH
from support.command import CREW, FRIDAY, ROOT, environment, run
from support.words import GERMAN, KOREAN, english_left, in_each_language

LOST = ROOT / "fixtures" / "two-pinks.crew"
PATHS = ["", *COMMANDS, *GROUPS, "submarine new", "submarine show", "submarine solve"]


def heading(language):
    return language.text(say("title.rescues"))


@pytest.mark.parametrize(
    ("env", "language"),
    [
        ({"LANG": "de_AT.UTF-8"}, GERMAN),
        ({"LANG": "de_DE", "LC_MESSAGES": "ko_KR.UTF-8"}, KOREAN),
        ({"LANG": "en_GB", "LANGUAGE": "fr:ko:de"}, KOREAN),
        ({"LANG": "de_DE", "LANGUAGE": "de", "LC_ALL": "C"}, ENGLISH),
        ({"LANG": "kok_IN"}, ENGLISH),
    ],
)
def test_screens_follow_the_locale_and_json_does_not(env, language):
    assert heading(language) in run("why", LOST, **env).stdout
    assert run("why", LOST, "--json", **env).stdout == run("why", LOST, "--json").stdout


@pytest.mark.parametrize("args", ["why FILE --lang de", "why --lang=DE FILE", "--lang de why FILE"])
def test_the_option_overrules_the_locale(args):
    words = [LOST if word == "FILE" else word for word in args.split()]
    assert heading(GERMAN) in run(*words, LANG="ko_KR").stdout


@in_each_language
def test_json_that_is_asked_for_in_a_language_changes_only_its_sentences(language):
    def codes(data):
        if isinstance(data, dict):
            return {key: codes(value) for key, value in data.items()}
        return list(map(codes, data)) if isinstance(data, list) else " " in str(data) or data

    english, other = (
        json.loads(run("why", LOST, "--json", *more).stdout)
        for more in ([], ["--lang", language.code])
    )
    assert codes(other) == codes(english)
    answer = crew.why(crew.load(LOST), lang=language.code)
    assert (
        other == crew.to_json(answer) == crew.to_json(crew.why(crew.load(LOST)), lang=language.code)
    )
    assert (
        other["argument"]
        == list(pickle.loads(pickle.dumps(answer)).argument)
        != english["argument"]
    )


def test_an_error_is_in_the_language_that_was_asked_for():
    with pytest.raises(crew.DealError, match="Zeile 2: Es gibt keine Hände") as caught:
        crew.parse("Auftrag:R1 Ada\nMission:", lang="de")
    done = run("solve", "-", "--json", "--lang", "de", stdin="Auftrag:R1 Ada\nMission:")
    assert json.loads(done.stdout)["error"] == str(caught.value)


def test_a_record_has_its_own_language():
    deal = crew.to_json(crew.load(LOST)) | {"ask": "why"}
    records = [deal, deal | {"lang": "ko"}, {"lang": "ko"}, {}, deal | {"lang": "xx"}]
    done = run("batch", "-", "--lang", "de", stdin="\n".join(map(json.dumps, records)))
    first, second, *errors = map(json.loads, done.stdout.splitlines())
    assert first["core"]["words"][0] == "Tess muss P2 gewinnen."
    assert second["core"]["words"][0] == "Tess가 P2를 따야 합니다."
    assert [each["error"][:5] for each in errors] == ["3번째 줄", "Zeile", "Zeile"]
    assert errors[2]["place"] == ["lang"]


def test_the_library_writes_and_solves_many_in_a_language():
    deal = crew.parse("deck: partial\nA: P1\nB: P2\nC: R4\ntask: P1 A\nplayed: R4 P1 P2")
    [result] = crew.solve_many([deal], lang="de")
    assert result.ruling.reason == crew.check(deal, lang="de").reason != crew.check(deal).reason
    assert '<html lang="ko">' in crew.to_html(deal, result, lang="ko")
    assert "Auftrag: P1" in crew.to_text(deal, lang="de-CH")


def test_there_is_no_such_language():
    with pytest.raises(ValueError, match="en, de, ko, not 'xx'"):
        crew.solve(crew.load(FRIDAY), lang="xx")
    done = run("solve", FRIDAY, "--lang", "xx")
    assert (done.returncode, "input.no-such-language" in done.keys) == (2, True)


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.long(after=3)
def test_each_help_is_translated(path):
    english = run(*path.split(), "--help").stdout
    assert "--lang en|de|ko" in english
    done = run(*path.split(), "--help", "--lang", "ko", COLUMNS="300")
    typed = [
        line if "crew " in line else line.strip().split("  ")[0]
        for line in english.splitlines()
        if line[:1] == " "
    ]
    choices = "auto search sat cpsat easy medium hard planet nine dimacs OPTIONS COMMAND ARGS"
    assert not english_left(
        done.stdout, path, *typed, choices, *crew.model.setup.READINGS, *COMMANDS
    )


def test_every_entry_of_the_help_is_shown():
    shown = set().union(*(run(*path.split(), "--help").keys for path in PATHS))
    assert {key for key in ENGLISH.entries if key.startswith(("help.", "option."))} <= shown


def test_columns_line_up_with_wide_characters():
    deal = crew.load(FRIDAY)
    text = crew.to_text(deal).replace(deal.names[0], "김민준").replace(deal.names[1], "지")
    for screen in (
        run("solve", "-", "--lang", "ko", stdin=text).stdout,
        crew.to_text(crew.parse(text), lang="ko"),
    ):
        rows = [line for line in screen.splitlines() if len(line.split()) == 11 and " P" in line][
            :4
        ]
        assert len(rows) == 4
        assert len({cell_len(line[: line.index(line.split()[1])]) for line in rows}) == 1


def test_a_stream_that_cannot_spell_korean_gets_utf_8():
    command = [*CREW, "deal", "--players", "3", "--tasks", "1", "--seed", "1", "--lang", "ko"]
    for encoding in ("cp1252", "cp949"):
        written = subprocess.check_output(command, env=environment(PYTHONIOENCODING=encoding))
        assert crew.parse(written) == crew.random_deal(players=3, tasks=1, seed=1)
