"""The licences of all that the site holds."""

import sysconfig
from importlib.metadata import distribution, distributions
from pathlib import Path

from crew.cli.app.site.pins import CHARSET_NORMALIZER, PYODIDE, PYTHON_SAT
from crew.cli.app.site.tools import Files

_PYODIDE = """\
Its standard library is cut and precompiled. Under the Mozilla Public License 2.0,
https://mozilla.org/MPL/2.0/. Its source, with the notices of Emscripten (MIT) and of the other
libraries that it links, is at https://github.com/pyodide/pyodide."""
_PYTHON = """\
Copyright (c) 2001 Python Software Foundation; All Rights Reserved. Under the PSF License, which
is at https://docs.python.org/3/license.html with the notices of the software in Python."""
_SAT = "Its source, with the notices of its SAT solvers, is at https://github.com/pysathq/pysat."
_LINKED = {
    "libc++": "libcxx/LICENSE.TXT",
    "libc++abi": "libcxxabi/LICENSE.TXT",
    "wasi-libc": "libc/wasi/LICENSE-MIT",
    "cloudlibc": "libc/wasi/libc-bottom-half/cloudlibc/LICENSE",
    "musl": "libc/musl/COPYRIGHT",
}


def notices(sat: Files, charsets: Files) -> bytes:
    zig = distribution("ziglang")
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    psf = python.read_text("utf-8") if python.exists() else ""
    own = (each.read_text("licenses/LICENSE") for each in distributions(name="crew-solver"))
    sections = {
        "crew": next(own, None) or "Under the MIT licence.",
        str(PYODIDE): _PYODIDE,
        "Python, in Pyodide": f"{_PYTHON}\n\n{psf}",
        str(PYTHON_SAT): f"{_SAT}\n\n{_licences(sat)}",
        str(CHARSET_NORMALIZER): _licences(charsets),
    }
    for name, path in {"Zig's runtime": "../LICENSE", **_LINKED}.items():
        file = Path(str(zig.locate_file(f"ziglang/lib/{path}")))
        sections[f"{name}, in the search kernel"] = file.read_text("utf-8")
    blocks = (f"{name}\n{'=' * len(name)}\n\n{text.strip()}\n" for name, text in sections.items())
    return "\n\n".join(blocks).encode()


def _licences(wheel: Files) -> str:
    return "\n\n".join(wheel[name].decode() for name in wheel if "/LICENSE" in name)
