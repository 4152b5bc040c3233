"""Writes a site into a folder, and removes only what an earlier build put there."""

import json
from contextlib import suppress
from pathlib import Path

from crew.cli.app.site.tools import BuildError, Files, write_files
from crew.model.language.message import Verbatim, say

RECORD = "crew-site.json"  # the names of a build's files


def earlier_files(folder: Path) -> set[str]:
    """Those of the build in `folder`. Refuses a folder that is neither a build nor empty."""
    if not folder.exists():
        return set()
    if not folder.is_dir():
        raise BuildError(say("site.not-a-folder", path=Verbatim(str(folder))))
    if not any(folder.iterdir()):
        return set()
    with suppress(FileNotFoundError, ValueError):
        names = json.loads((folder / RECORD).read_bytes())
        if isinstance(names, list) and all(_inside(folder, name) for name in names):
            return set(names)
    raise BuildError(say("site.other-files", folder=Verbatim(str(folder))))


def _inside(folder: Path, name: object) -> bool:
    return isinstance(name, str) and folder.resolve() in (folder / name).resolve().parents


def write_site(folder: Path, files: Files) -> None:
    earlier = earlier_files(folder)
    for name in files.keys() - earlier:
        if (folder / name).exists() or not _inside(folder, name):
            raise BuildError(say("site.in-the-way", file=Verbatim(str(folder / name))))
    # The record comes first, so that the next build can mend one that is interrupted.
    write_files(folder, {RECORD: json.dumps(sorted({*earlier, *files})).encode(), **files})
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):
            (folder / name).parent.rmdir()
    write_files(folder, {RECORD: json.dumps(sorted(files)).encode()})
