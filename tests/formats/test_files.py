"""Files, streams and batches."""

import io
import json
import os
import re
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest

import crew
from crew import DealError, submarine
from crew.model.formats import streams
from crew.model.language.message import say
from support.command import run
from support.refusals import assert_refused, refusal

DEALS = [{"id": f"é}}{n}", "hands": [["P1"], ["P2"], ["R4"]]} for n in range(3)]
LINES = [json.dumps(deal, ensure_ascii=False) for deal in DEALS]


class Trickle(BytesIO):
    """A pipe on which five bytes arrive at a time."""

    def readinto(self, buffer):
        return super().readinto(memoryview(buffer)[:5])


def records(stream):
    return streams.records(io.BufferedReader(stream))


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "input.empty"),
        (b"\xef\xbb\xbf \n", "input.empty"),
        (b"# a comment", "hand.none"),
        (b"\x89PNG\r\n\x1a\n\0\0", "input.binary"),
        (b"#" * (2**20 + 1), "input.too-large"),
        (b"A: " + b"P1 " * 300_000, "text.line-too-long"),
        (b"task: P1\n" * 100_000, "input.too-many-lines"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_files_that_are_not_deals(tmp_path, data, code):
    (tmp_path / "deal").write_bytes(data)
    assert refusal(crew.load, tmp_path / "deal").code == code


def test_paths_that_are_not_files(tmp_path):
    assert refusal(crew.load, tmp_path).code == "input.folder"
    assert refusal(crew.load, tmp_path / "absent").code == "input.no-file"


@pytest.mark.skipif(not os.path.exists("/dev/zero"), reason="needs an endless file")
def test_a_huge_stream_is_not_read_to_its_end():
    assert refusal(crew.load, "/dev/zero").code == "input.too-large"


@pytest.mark.parametrize("kind", [BytesIO, Trickle])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_records_keep_their_line_numbers(kind, end, encoding):
    data = end.join([LINES[0], " ", *LINES[1:]]).encode(encoding)
    assert list(records(kind(data))) == list(zip([1, 3, 4], LINES, strict=True))


@pytest.mark.parametrize("end", ["\n", "\r"])
def test_a_record_comes_as_soon_as_its_line_ends(end):
    stream = Trickle(end.join(LINES).encode())
    found = records(stream)
    assert next(found) == (1, LINES[0])
    assert stream.tell() <= len(LINES[0].encode()) + 6


@pytest.mark.parametrize("bad", [b"x" * 2**21, b"\x81\x81\0", b'{"hands": [', b"[1]"], ids=len)
def test_a_bad_line_spoils_no_other(bad):
    found = list(records(BytesIO(b"\n".join([bad, LINES[0].encode(), bad, LINES[1].encode()]))))
    assert [number for number, _ in found] == [1, 2, 3, 4]
    assert [text for _, text in found[1::2]] == LINES[:2]
    assert isinstance(found[0][1], DealError) == (not bad.endswith((b"[", b"]")))


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(DEALS),
        json.dumps(DEALS, indent=2),
        "\n".join(json.dumps(d, indent=1) for d in DEALS),
        json.dumps(DEALS, indent=0),
        "".join(json.dumps(d, indent="\t") for d in DEALS),
    ],
    ids=["list", "indented list", "indented objects", "no margin", "run together"],
)
def test_lists_and_indented_objects_are_records_too(text):
    assert [json.loads(record) for _, record in records(BytesIO(text.encode()))] == DEALS


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_a_broken_object_in_a_list_spoils_no_other(indent):
    deals = [{"tasks": [{"id": "x"}], "id": n, "hands": [["P1"], ["P2"]]} for n in range(4)]
    parts = [json.dumps(deal, indent=indent) for deal in deals]
    for at in (at for at, mark in enumerate(parts[1]) if at and mark in '{}[]":,'):
        damaged = [parts[0], parts[1][:at] + parts[1][at + 1 :], *parts[2:]]
        text = "[" + (", " if indent is None else ",\n").join(damaged) + "]"
        first, *broken, third, fourth = (record for _, record in records(BytesIO(text.encode())))
        assert list(map(json.loads, (first, third, fourth))) == [deals[0], *deals[2:]], text
        assert broken, text


@pytest.mark.parametrize("indent", [None, 2])
def test_an_error_in_a_list_has_the_inputs_line_and_column(indent):
    text = "\n" + json.dumps(DEALS, indent=indent).replace('1",', '1";', 1).replace("\n", "\n\n")
    _, error, _ = map(json.loads, run("batch", "-", stdin=text).stdout.splitlines())
    line, column = (
        text[: text.index(";")].count("\n") + 1,
        text.index(";") - text.rindex("\n", 0, text.index(";")),
    )
    fault = crew.DealError(say("json-syntax.comma", column=column), line=line)
    assert (error["line"], error["error"]) == (line, str(fault))


def test_a_list_on_one_line_may_have_any_length():
    text = json.dumps(DEALS * 15_000, ensure_ascii=False)
    assert len(text) > 2 * 2**20
    assert [record for _, record in records(BytesIO(text.encode()))] == LINES * 15_000


def test_the_samples():
    folder = Path(__file__).parents[2] / "fixtures"
    typed = crew.load(folder / "friday.crew")
    assert crew.load(folder / "friday.json") == replace(typed, id="friday")
    with (folder / "deals.jsonl").open("rb") as stream:
        assert [crew.parse(text).seats for _, text in streams.records(stream)] == [3, 4, 5, 3, 3]


SMALL_TEXT = "deck: partial\nleader: Player 2\nPlayer 1: P1\nPlayer 2: P2\nPlayer 3: P3"
SMALL_JSON = '{"hands": [["P1"], ["P2"], ["P3"]], "leader": 1}'


@pytest.mark.parametrize("text", [SMALL_TEXT, SMALL_JSON, "3 1 2\n[1,1]\n[1,2]\n[1,3]"])
@pytest.mark.parametrize("wrapping", ["```json\n{}\n```\n", "// Friday\n{}", "# Friday\n{}"])
def test_fences_and_comments_are_skipped(text, wrapping):
    assert crew.parse(wrapping.format(text)) == crew.parse(SMALL_JSON)


def test_a_batch_skips_fences_and_comments():
    data = f"```\n# Friday\n{SMALL_JSON}\n```\n".encode()
    assert list(records(io.BytesIO(data))) == [(3, SMALL_JSON)]


def test_a_whole_number_may_have_a_point():
    assert crew.parse(SMALL_JSON.replace("1}", "1.0}")) == crew.parse(SMALL_JSON)


def test_a_title_may_hold_a_time_but_no_other_colon():
    assert crew.parse(f"Friday 20:30\n{SMALL_TEXT}") == crew.parse(SMALL_TEXT)
    assert refusal(crew.parse, f"Starts: Player 1\n{SMALL_TEXT}").line == 1


@pytest.mark.parametrize("indent", [None, 1])
def test_a_list_that_is_cut_off_anywhere_ends_in_an_error(indent):
    text = json.dumps(DEALS, indent=indent)
    for end in range(1, len(text)):
        *whole, (_, last) = records(BytesIO(text[:end].encode()))
        assert [json.loads(record) for _, record in whole] == DEALS[: len(whole)]
        assert len(whole) == len(re.findall(r"\]\s*\}", text[:end]))
        if not isinstance(last, DealError):
            with pytest.raises(DealError):
                crew.parse(last)


@pytest.mark.parametrize("title", ["Deals", "[Friday]", "crew 1"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_title_above_a_list_is_one_bad_record(title, indent):
    first, *others = records(BytesIO(f"{title}\n{json.dumps(DEALS, indent=indent)}".encode()))
    assert (first, [json.loads(record) for _, record in others]) == ((1, title), DEALS)


@pytest.mark.parametrize("space", "\xa0\u2003\u202f\u200b\u3000\ufeff")
def test_odd_spaces_count_only_inside_strings(space):
    text = json.dumps(DEALS[0], indent=1).replace(" ", space).replace('0"', f'0{space}"')
    assert crew.parse(space + text).id == f"é}}0{space}"
    ((_, record),) = records(BytesIO(f"{space}[\n{space}{text}{space}\n]".encode()))
    assert json.loads(record)["id"] == f"é}}0{space}"


def test_an_invisible_character_is_named():
    assert_refused(SMALL_JSON.replace(" ", "\f"), 1, say("json.invisible", code="000C"))


@pytest.mark.parametrize(
    "data",
    [
        b"{\\rtf1\\ansi\nAda: P1\\\n}",
        b"%PDF-1.7\n\x80\x81\n",
        b"PK\x03\x04\0\0[Content_Types].xml\n" + b"\x81" * 2**21,
        b"\xd0\xcf\x11\xe0\xa1\n",
        "<!DOCTYPE html>\n<p>Ada: P1</p>".encode("utf-16"),
    ],
    ids=range(5),
)
def test_a_document_is_to_be_saved_as_plain_text(data):
    ((_, error),) = records(BytesIO(data))
    assert refusal(crew.parse, data).code == error.code == "input.document"


def test_the_keys_of_a_batch_record_are_ignored():
    record = DEALS[0] | {"ask": "draft", "reopen": True, "explain": False}
    assert crew.parse(json.dumps(record)) == crew.parse(LINES[0])


def test_a_name_has_a_limit():
    names = ("A", "B" * 201, "C")
    assert refusal(replace, crew.parse(LINES[0]), names=names).code == "fault.name-too-long"
    error = refusal(crew.parse, json.dumps(DEALS[0] | {"names": names}))
    assert (error.code, error.field) == ("fault.name-too-long", "names[1]")


@pytest.mark.parametrize("module", [crew, submarine])
@pytest.mark.parametrize(
    ("call", "value", "advice"),
    [
        ("parse", {}, "json.dumps"),
        ("parse", Path("x"), r"load\(path\)"),
        ("parse", None, "str or bytes, not NoneType"),
        ("load", 3.5, "path, .* not float"),
        ("load", 0, "path, .* not int"),
        ("load", BytesIO(), r"parse\(file.read\(\)\)"),
    ],
)
def test_a_wrong_type_says_what_to_pass(module, call, value, advice):
    with pytest.raises(TypeError, match=advice):
        getattr(module, call)(value)
