"""Files, streams and batches."""

import io
import json
import os
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest

import crew
from crew import DealError
from crew.model.formats.streams import records

DEALS = [{"id": f"é}}{n}", "hands": [["P1"], ["P2"], ["R4"]]} for n in range(3)]
LINES = [json.dumps(deal, ensure_ascii=False) for deal in DEALS]


class Trickle(BytesIO):
    """A pipe on which one byte arrives at a time."""

    def read1(self, size=-1):
        return self.read(1)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \n", "empty"),
        (b"# a comment", "no hands"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        (b"\xff\xfeA", "binary"),
        (b"#" * (2**20 + 1), "over 1 MB"),
        (b"A: " + b"P1 " * 300_000, "too long"),
        (b"task: P1\n" * 100_000, "too many lines"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_files_that_are_not_deals(tmp_path, data, message):
    (tmp_path / "deal").write_bytes(data)
    with pytest.raises(DealError, match=message):
        crew.load(tmp_path / "deal")


def test_paths_that_are_not_files(tmp_path):
    with pytest.raises(DealError, match="folder"):
        crew.load(tmp_path)
    with pytest.raises(DealError, match="no file"):
        crew.load(tmp_path / "absent")


@pytest.mark.skipif(not os.path.exists("/dev/zero"), reason="needs an endless file")
def test_a_huge_stream_is_not_read_to_its_end():
    with pytest.raises(DealError, match="over 1 MB"):
        crew.load("/dev/zero")


@pytest.mark.parametrize("kind", [BytesIO, Trickle])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_records_keep_their_line_numbers(kind, end, encoding):
    data = end.join([LINES[0], " ", *LINES[1:]]).encode(encoding)
    assert list(records(kind(data))) == list(zip([1, 3, 4], LINES, strict=True))


@pytest.mark.parametrize("end", ["\n", "\r"])
def test_a_record_comes_as_soon_as_its_line_ends(end):
    stream = Trickle(end.join(LINES).encode())
    assert next(records(stream)) == (1, LINES[0])
    assert stream.tell() == len(LINES[0].encode()) + 1


@pytest.mark.parametrize("bad", [b"x" * 2**21, b"\x81\0", b'{"hands": [', b"[1]"], ids=len)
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
    ],
    ids=["list", "indented list", "indented objects"],
)
def test_lists_and_indented_objects_are_records_too(text):
    assert [json.loads(record) for _, record in records(BytesIO(text.encode()))] == DEALS


def test_the_samples():
    folder = Path(__file__).parents[2] / "fixtures"
    typed = crew.load(folder / "friday.crew")
    assert crew.load(folder / "friday.json") == replace(typed, id="friday")
    with (folder / "deals.jsonl").open("rb") as stream:
        assert [crew.parse(text).seats for _, text in records(stream)] == [3, 4, 5, 3, 3]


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
    with pytest.raises(crew.DealError, match="line 1"):
        crew.parse(f"Starts: Player 1\n{SMALL_TEXT}")
