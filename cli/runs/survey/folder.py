"""A survey's folder: its lock, its manifest and its records. docs/batches.md has the format."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from crew.cli.runs.survey.plan import DealKey, Plan, is_sound, row_fields
from crew.model.errors import DealError, system_cause
from crew.model.formats.json_writer import Json
from crew.model.formats.saving import DRAFTS, save
from crew.model.language.message import Argument, Verbatim, say
from crew.model.language.render import Sentence

LOCK = ".lock"
MANIFEST = "survey.json"
FORMAT = "crew survey"
VERSION = 1
CHUNK = 100  # deals a file in a new folder; an old one keeps its own size
_LITTER = (LOCK, DRAFTS, ".writing", ".DS_Store", "Thumbs.db", "desktop.ini", "lost+found")


@dataclass(frozen=True, slots=True)
class Folder:
    """A chunk is known by its first deal."""

    path: Path
    plan: Plan
    chunk: int
    closed: DealError | None = None  # why no deal may be added

    def read(self, first: DealKey) -> list[bytes]:
        """The chunk's records, up to the first that is missing or damaged."""
        try:
            lines = self._file(first).read_bytes().splitlines()[: self.chunk]
        except FileNotFoundError:
            return []
        coordinates = self.plan.coordinates(first)
        for at, line in enumerate(lines):
            if not is_sound(line, coordinates | {"number": first.number + at}):
                return lines[:at]
        return lines

    def write(self, first: DealKey, records: Sequence[bytes]) -> None:
        write_whole(self._file(first), b"".join(line + b"\n" for line in records))

    def _file(self, first: DealKey) -> Path:
        # Tokens are the same in every row, and `>` cannot be part of a name on Windows.
        fields = row_fields(first.row).items()
        row = "-".join(f"{name}-{value}" for name, value in fields if name != "tokens")
        return self.path / "deals" / f"{row}-players-{first.players}" / f"{first.number:09}.jsonl"


@contextmanager
def open_folder(path: Path, plan: Plan) -> Iterator[Folder]:
    """The folder for `plan`, new or begun, and locked. One that is refused is not touched."""
    if path.exists() and not path.is_dir():
        raise DealError(say("survey.is-a-file", path=Verbatim(str(path))))
    path.mkdir(parents=True, exist_ok=True)
    _begun(path, plan)
    with locked(path):
        # Again, since another survey may have come and gone before the lock was taken.
        if not (folder := _begun(path, plan)):
            folder = Folder(path, plan, CHUNK)
            fields = {"format": FORMAT, "version": VERSION, "chunk": CHUNK}
            text = json.dumps(fields | {"parameters": plan.parameters()}, indent=2)
            write_whole(path / MANIFEST, f"{text}\n".encode())
        yield folder


def _begun(path: Path, plan: Plan) -> Folder | None:
    """None for an empty folder. Refuses any other that is not this plan's, but for the habits."""
    names = {entry.name for entry in path.iterdir() if not entry.name.startswith(_LITTER)}
    if not names:
        return None
    folder = Verbatim(str(path))
    if MANIFEST not in names:
        raise DealError(say("survey.not-empty", folder=folder))
    manifest = _read_manifest(path / MANIFEST)
    made, asked = manifest["parameters"], plan.parameters()
    there, here, closed = made.get("adviser"), asked.get("adviser"), None
    if isinstance(there, dict) and here and there.get("weights") != here["weights"]:
        old, new = _shown(there.get("weights")), _shown(here["weights"])
        closed = DealError(say("survey.other-adviser", folder=folder, there=old, here=new))
        here["weights"] = there.get("weights")
    # A parameter that an older release did not know is unused there.
    changes = [
        say("survey.change", name=Verbatim(name), there=_shown(there), here=_shown(here))
        for name in made | asked
        if ((there := made.get(name)) or None) != ((here := asked.get(name)) or None)
    ]
    if changes:
        raise DealError(say("survey.other-parameters", folder=folder, changes=changes))
    return Folder(path, plan, int(manifest["chunk"]), closed)


def _read_manifest(file: Path) -> Json:
    try:
        manifest = json.loads(file.read_bytes())
    except (ValueError, RecursionError):
        manifest = None
    if isinstance(manifest, dict) and manifest.get("format") == FORMAT:
        version, chunk = manifest.get("version"), manifest.get("chunk")
        if isinstance(version, int) and version > VERSION:
            folder = Verbatim(str(file.parent))
            raise DealError(say("survey.newer", folder=folder, version=version, known=VERSION))
        sized = isinstance(chunk, int) and chunk > 0
        if version == VERSION and sized and isinstance(manifest.get("parameters"), dict):
            return manifest
    raise DealError(say("survey.damaged", file=Verbatim(str(file))))


def _shown(value: object) -> Argument:
    """A parameter as the manifest has it, with a long list cut short."""
    if not isinstance(value, list):
        return Verbatim(json.dumps(value, ensure_ascii=False))
    parts = list(map(_shown, value))
    if len(parts) > 6:
        parts[3:-1] = [say("survey.more", count=len(parts) - 4)]
    return say("survey.values", values=parts)


def write_whole(path: Path, data: bytes) -> None:
    """Afterwards `path` is as it was or holds `data`."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        save({path: data})
    except OSError as error:
        advice = Sentence(say("survey.write-failed", cause=system_cause(error)))
        raise OSError(error.errno, advice, str(path)) from None


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system frees the lock when the process ends, however it ends."""
    try:
        lock = FileLock(folder / LOCK).acquire(blocking=False)
    except Timeout:
        raise DealError(say("survey.busy", folder=Verbatim(str(folder)))) from None
    with lock:
        yield
