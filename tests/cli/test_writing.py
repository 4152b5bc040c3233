"""A failed write names the file, leaves no part of it, and spares the older one."""

import os
import stat
import sys
import threading
from contextlib import contextmanager

import pytest

import crew
from crew.cli.output import complaint
from crew.model.formats.saving import save, save_new
from crew.model.language.message import Verbatim, say
from support.command import FRIDAY, ROOT, run, start

resource = pytest.importorskip("resource")
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and /proc")

WRITERS = [
    ("export", FRIDAY, "--out"),
    ("solve", FRIDAY, "--html"),
    ("review", ROOT / "fixtures" / "lost-game.crew", "--html"),
    ("bench", "--deals", 4, "--missions", 1, "--engine", "auto", "--times"),
]


@contextmanager
def room_for(size):
    """No file grows beyond `size`, in this process or in those that it starts."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    # Python takes no notice if a cached module is cut short, until it loads that.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "dont_write_bytecode", True)
        patch.setenv("PYTHONDONTWRITEBYTECODE", "1")
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("older", ["none", "file", "link"])
@pytest.mark.parametrize("args", WRITERS, ids=lambda args: args[0])
@pytest.mark.long(after=6)
def test_a_full_disk(tmp_path, args, older):
    target = tmp_path / "out"
    if older == "link":
        target.symlink_to("real")
    if older != "none":
        target.write_text("older")
    before = contents(tmp_path)
    with room_for(100):
        done = run(*args, target)
    assert (done.returncode, done.stderr) == (70, f"crew: {target}: File too large\n")
    assert contents(tmp_path) == before


@needs_linux
@pytest.mark.parametrize("args", WRITERS, ids=lambda args: args[0])
@pytest.mark.long(after=2)
def test_a_full_device_and_a_path_that_will_not_do(tmp_path, args):
    done = run(*args, "/dev/full")
    assert (done.returncode, done.stderr) == (70, "crew: /dev/full: No space left on device\n")
    (tmp_path / "loop").symlink_to("loop")
    assert run(*args, tmp_path / "loop").returncode == 2


def test_a_proof_that_does_not_fit_spares_the_older_pair(tmp_path):
    deal = crew.find_dispute("stop-at-tasks")
    crew.write_proof(deal, tmp_path)
    before = contents(tmp_path)
    with room_for(len(before["formula.cnf"]) - 1), pytest.raises(OSError, match=r"formula\.cnf"):
        crew.write_proof(deal, tmp_path)
    with room_for(len(before["formula.cnf"]) - 1):
        assert run("solve", "-", "--proof", tmp_path, stdin=crew.to_text(deal)).returncode == 70
    assert contents(tmp_path) == before


@pytest.mark.long
def test_a_plot_that_does_not_fit_spares_the_older_one(tmp_path):
    args = ("survey", "--missions", 1, "--players", 4, "--deals", 1, "--out", tmp_path)
    run(*args)
    before = contents(tmp_path)
    with room_for(2000):
        done = run(*args)
    assert done.returncode == 70
    assert done.stderr.startswith(f"crew: {tmp_path / 'heat-map.png'}: File too large")
    assert contents(tmp_path) == before


def test_a_new_file_that_does_not_fit(tmp_path):
    with room_for(3), pytest.raises(OSError, match=r"found-1\.crew"):
        save_new(tmp_path, "found-{}.crew", "too long")
    assert contents(tmp_path) == {}


def test_an_interrupted_benchmark_keeps_its_rows(tmp_path):
    def interrupt(timing):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        crew.bench(deals=2, engines=["auto"], times=tmp_path / "times.csv", on_timing=interrupt)
    assert [data.count(b"\n") for data in contents(tmp_path).values()] == [2]


def test_a_link_and_the_permissions_stay(tmp_path):
    link, file = tmp_path / "link", tmp_path / ("x" * 250)
    link.symlink_to(file.name)
    save({str(link): "first"})
    file.chmod(0o640)
    save({str(link): "second"})
    assert link.is_symlink()
    assert (file.read_text(), stat.S_IMODE(file.stat().st_mode)) == ("second", 0o640)


def test_standard_output_by_its_name_adds_to_the_shells_file(tmp_path):
    with (tmp_path / "log").open("w") as log:
        print("head", file=log, flush=True)
        start("export", FRIDAY, "--out", "/dev/stdout", stdout=log).communicate(timeout=60)
        print("foot", file=log)
    assert (tmp_path / "log").read_text() == f"head\n{crew.export(crew.load(FRIDAY))}foot\n"


def test_a_pipe_stays(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    heard = []
    reader = threading.Thread(target=lambda: heard.append(pipe.read_text()), daemon=True)
    reader.start()
    save({str(pipe): "text"})
    reader.join(60)
    assert (heard, pipe.is_fifo()) == (["text"], True)


@pytest.mark.parametrize(
    ("args", "unbuffered"),
    [(("export", FRIDAY), ""), (("export", FRIDAY), "1"), (("solve", FRIDAY), "1")],
)
@pytest.mark.long
def test_standard_output_on_a_full_disk(tmp_path, args, unbuffered):
    fault = say("command.output-fault", cause=Verbatim("File too large"))
    with (tmp_path / "out").open("wb") as out, room_for(100):
        process = start(*args, stdout=out, env={"PYTHONUNBUFFERED": unbuffered})
    assert process.communicate(timeout=60)[1].decode() == f"{complaint(fault)}\n"
    assert process.returncode == 70


@pytest.mark.long
def test_a_reader_that_leaves_in_the_middle_of_a_write():
    with start("export", FRIDAY, env={"PYTHONUNBUFFERED": "1"}, bufsize=0) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, b"")


@pytest.mark.long
def test_a_pipe_that_does_not_block_gets_everything():
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    with start("export", FRIDAY, stdout=writer) as process, open(reader) as stream:
        os.close(writer)
        assert stream.read() == crew.export(crew.load(FRIDAY))
    assert process.returncode == 0
