"""Puts the site together."""

import html
import json
from pathlib import Path

from crew.cli.app.hosts.files import app_files
from crew.cli.app.site.folder import earlier_files, write_site
from crew.cli.app.site.notices import notices
from crew.cli.app.site.offline import WORKER, service_worker
from crew.cli.app.site.pins import CHARSET_NORMALIZER, PYODIDE, PYTHON_SAT, unpacked
from crew.cli.app.site.runtime import runtime
from crew.cli.app.site.tools import Tell, expect_tools

_OFFLINE = '<script type="module" src="app/ui/offline.js"></script>'


def build_site(folder: Path, tell: Tell) -> None:
    """`tell` is told of each slow step. Raises `BuildError`."""
    earlier_files(folder)  # a refusal should not wait for the compiler
    expect_tools()
    from crew.cli.app.site import home_screen  # needs the extra

    sat, charsets = unpacked(PYTHON_SAT, tell), unpacked(CHARSET_NORMALIZER, tell)
    parts = runtime(unpacked(PYODIDE, tell), sat, charsets, tell)
    files = app_files("browser") | parts.files | {"licences.txt": notices(sat, charsets)}
    page = files["index.html"].decode()
    files |= home_screen.manifest_and_icons(page, files["icon.svg"].decode())
    paths = html.escape(json.dumps(parts.paths))
    head = (f'<meta name="crew-parts" content="{paths}">', _OFFLINE, *home_screen.LINKS, "</head>")
    files["index.html"] = page.replace("</head>", "\n".join(head), 1).encode()
    # A service worker serves only its own folder and those below.
    template = files.pop(f"app/ui/{WORKER}")
    files[WORKER] = service_worker(template, files)
    write_site(folder, files)
