"""The site's third-party parts, fetched by the user's own pip and npm, and held to a hash."""

import hashlib
import io
import sys
import tarfile
import zipfile
from pathlib import Path
from typing import NamedTuple

from crew.cli.app.site.tools import BuildError, Files, Tell, cache, run, scratch
from crew.model.language.message import Verbatim, say

# Those of the pinned Pyodide.
_WHEEL_FOR = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")


class Pin(NamedTuple):
    client: str  # "npm" or "pip"
    name: str
    version: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


PYODIDE = Pin(
    "npm", "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
# Pyodide imports it under Node.js. It is no part of the site.
WS = Pin("npm", "ws", "8.18.3", "424be604c8e7926fc29a1f067bf2dac256af3bcea62fe30395018bbaf8a9be2a")
PYTHON_SAT = Pin(
    "pip",
    "python-sat",
    "1.9.dev27",
    "839eb452b1793d37fa70292297cfec7b8783d04e1bc5ccf06428e4a83b98a0cb",
)
CHARSET_NORMALIZER = Pin(
    "pip",
    "charset-normalizer",
    "3.5.3",
    "2e7fbd98443f28a5ed8004f0b058edcc4720a3d344adf007c0b7f1adbff2f59f",
)


def unpacked(pin: Pin, tell: Tell) -> Files:
    """The files of a package."""
    kept = cache() / f"{pin.name}-{pin.version}.{'tgz' if pin.client == 'npm' else 'whl'}"
    if not (kept.exists() and _fits(pin, kept)):
        tell(say("site.fetching", package=Verbatim(str(pin)), client=Verbatim(pin.client)))
        _fetch(pin, kept)
    if pin.client == "pip":
        return unzipped(kept.read_bytes())
    with tarfile.open(kept) as tar:
        members = ((member.name, tar.extractfile(member)) for member in tar)
        return {name.removeprefix("package/"): file.read() for name, file in members if file}


def unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _fits(pin: Pin, file: Path) -> bool:
    return hashlib.sha256(file.read_bytes()).hexdigest() == pin.sha256


def _fetch(pin: Pin, kept: Path) -> None:
    package, client = Verbatim(str(pin)), Verbatim(pin.client)
    with scratch() as folder:
        if pin.client == "npm":
            command = ["npm", "pack", f"{pin.name}@{pin.version}", "--pack-destination"]
        else:
            command = [sys.executable, "-m", "pip", "download", f"{pin.name}=={pin.version}"]
            command += ["--no-deps", "--only-binary", ":all:", *_WHEEL_FOR, "--dest"]
        run(say("site.fetch-failed", package=package, client=client), [*command, folder])
        file = next((file for file in folder.iterdir() if _fits(pin, file)), None)
        if not file:
            raise BuildError(say("site.wrong-hash", package=package, client=client))
        file.replace(kept)
