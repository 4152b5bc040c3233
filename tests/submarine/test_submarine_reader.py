"""Positions as other programs and keyboards write them."""

import re
import unicodedata
from pathlib import Path

import pytest

from crew.model.language.message import Verbatim, say, together
from crew.submarine import parse
from support.command import run

ENDGAME = (Path(__file__).parents[2] / "fixtures/submarine/endgame.json").read_text()


def test_a_whole_number_may_have_a_point():
    assert parse(re.sub(r"(?<=[ \[])(\d+)(?=[,\]\n])", r"\1.0", ENDGAME)) == parse(ENDGAME)


def test_full_width_letters():
    assert parse(ENDGAME.replace('"red"', '"\uff32\uff45\uff44"')) == parse(ENDGAME)


def test_no_break_spaces():
    assert parse(ENDGAME.replace("  ", "\xa0\xa0")) == parse(ENDGAME)


@pytest.mark.parametrize("colour", ["grün", "초록", "हरा"])
def test_a_colour_is_the_same_however_its_accents_are_encoded(colour):
    mixed = ENDGAME.replace('"green"', f'"{unicodedata.normalize("NFD", colour)}"')
    assert parse(mixed.replace("green", colour)) == parse(ENDGAME.replace("green", colour))


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ('"blue"', '"blu"', "submarine.card-colour"),
        ('"blue:', '"blu:', "submarine.token-colour"),
    ],
)
def test_a_misspelt_colour_gets_a_warning(old, new, key, tmp_path):
    text = ENDGAME.replace(old, new, 1)
    hint = say("error.did-you-mean", word=Verbatim("blue"))
    warning = together(say(key, colour=Verbatim("'blu'")), hint)
    with pytest.warns(UserWarning, match="'blu'") as caught:
        parse(text)
    assert warning in [each.message.args[0].message for each in caught]
    (tmp_path / "p.json").write_text(text)
    done = run("submarine", "show", str(tmp_path / "p.json"))
    assert (done.returncode, done.stderr.count("\n"), warning in done.said) == (0, 1, True)
