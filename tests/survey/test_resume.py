"""However a survey is disturbed, it ends with the files of an undisturbed one."""

import errno
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time

import pytest

import crew
from support.command import ROOT

ASKED = {"missions": [3, 22], "players": [3, 4], "seed": 5, "deals": 30, "plots": False}
CHUNK = 4
SCRIPT = f"""
import sys, time, crew, crew.cli.runs.survey.folder as folder
folder.CHUNK = {CHUNK}
def tell(done, missing):
    print(done, flush=True)
    time.sleep(0.002)  # so that the survey cannot outrun the test
crew.survey(out=sys.argv[1], jobs=int(sys.argv[2]), on_progress=tell, **{ASKED})
"""


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr("crew.cli.runs.survey.folder.CHUNK", CHUNK)


@pytest.fixture
def undisturbed(tmp_path):
    survey(tmp_path / "undisturbed")
    return files(tmp_path / "undisturbed")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def survey(out, **changes):
    """Returns how many deals had to be measured."""
    seen = []
    crew.survey(out=out, on_progress=lambda done, _: seen.append(done), **ASKED | changes)
    return seen[-1]


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def begin(out, jobs=1):
    command = [sys.executable, "-c", SCRIPT, str(out), str(jobs)]
    return subprocess.Popen(command, stdout=subprocess.PIPE)


@pytest.mark.long
def test_two_jobs(out, undisturbed):
    assert survey(out, jobs=2) == 120
    assert files(out) == undisturbed
    assert undisturbed["survey.csv"].count(b"\n") == 5


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.long
def test_killed_at_random_moments(out, undisturbed, jobs):
    dice = random.Random(jobs)
    for _ in range(4):
        with begin(out, jobs) as process:
            for _ in range(dice.randint(5, 14)):
                process.stdout.readline()
            time.sleep(dice.uniform(0, 0.005))
            process.kill()
            process.stdout.read()  # until its workers have ended too
    assert survey(out) < 120
    assert files(out) == undisturbed


@pytest.mark.long
def test_ctrl_c_keeps_every_finished_deal(out, undisturbed):
    def interrupt(done, missing):
        if done == 10:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        crew.survey(out=out, on_progress=interrupt, **ASKED)
    assert survey(out) == 110
    assert files(out) == undisturbed


@pytest.mark.parametrize("room", [0, 1, 9, 33])  # the manifest, two of the chunks, the CSV
@pytest.mark.long
def test_full_disk(out, undisturbed, monkeypatch, room):
    writes = iter(range(room))

    def fsync(descriptor):
        if next(writes, None) is None:
            os.ftruncate(descriptor, 10)
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(OSError, match="No space left") as failed:
            survey(out)
    assert failed.value.strerror.message.key == "survey.write-failed"
    assert len(files(out)) == room
    assert files(out).items() <= undisturbed.items()
    survey(out)
    assert files(out) == undisturbed


@pytest.mark.long
def test_more_deals_extend_and_fewer_delete_nothing(out, undisturbed):
    assert survey(out, deals=7) == 28
    short = files(out)["survey.csv"]
    assert survey(out) == 92
    assert files(out) == undisturbed
    assert survey(out, deals=7) == 0
    assert files(out) == undisturbed | {"survey.csv": short}


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-40],
        lambda data: b"\0\xff" * 500,
        lambda data: data.replace(b'"winnable"', b'"unwinnable"', 1),
        lambda data: b"".join(reversed(data.splitlines(keepends=True))),
    ],
)
@pytest.mark.long
def test_a_damaged_chunk_is_made_again(out, undisturbed, damage):
    shutil.copytree(out.with_name("undisturbed"), out)
    chunk = out / "deals" / "mission-3-players-4" / "000000008.jsonl"
    chunk.write_bytes(damage(chunk.read_bytes()))
    assert 1 <= survey(out) <= CHUNK
    assert files(out) == undisturbed


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
@pytest.mark.long
def test_a_folder_in_use_by_another_process_is_refused(out):
    with begin(out) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGSTOP)
            with pytest.raises(crew.DealError) as refused:
                survey(out)
            assert refused.value.code == "survey.busy"
        finally:
            process.kill()
    assert survey(out) > 0


def test_a_folder_in_use_by_this_process_is_refused(out):
    with pytest.raises(crew.DealError) as refused:
        crew.survey(out=out, on_progress=lambda *_: survey(out), **ASKED)
    assert refused.value.code == "survey.busy"


def test_a_stored_folder_of_version_1_opens_and_extends(out, tmp_path):
    """Never make the fixture again: it stands for the folders that users have."""
    shutil.copytree(ROOT / "fixtures" / "survey-v1", out)
    asked = {"missions": [7, 33], "players": [3], "seed": 1}
    manifest = json.loads((out / "survey.json").read_text())
    (out / "survey.json").write_text(json.dumps(manifest | {"a later field": 1}))
    stored = files(out)
    assert survey(out, **asked, deals=3) == 0
    assert files(out) == stored
    assert survey(out, **asked, deals=9) == 12
    survey(tmp_path / "fresh", **asked, deals=9)
    assert files(out)["survey.csv"] == files(tmp_path / "fresh")["survey.csv"]
