"""What a phone needs to put the site on its home screen: a manifest and icons."""

import json
import re

import resvg_py

from crew.cli.app.site.tools import Files
from crew.cli.languages import asked
from crew.model.language.message import say
from crew.model.language.render import ENGLISH

LINKS = (
    '<link rel="manifest" href="manifest.json">',
    '<link rel="apple-touch-icon" href="icon-180.png">',
)


def manifest_and_icons(page: str, icon: str) -> Files:
    """The colour is the page's own."""
    found = re.search(r'name="theme-color"[^>]* content="([^"]+)"', page)
    colour = found[1] if found else "#ffffff"
    language = asked() or ENGLISH
    manifest = {
        "name": language.text(say("app.name")),
        "description": language.text(say("app.description")),
        "lang": language.code,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": colour,
        "background_color": colour,
        "icons": [
            {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
            for size in (192, 512)
        ],
    }
    files = {"manifest.json": json.dumps(manifest, indent=2).encode()}
    # iOS shows black where an icon is transparent.
    for size, background in ((180, colour), (192, None), (512, None)):
        png = resvg_py.svg_to_bytes(
            icon, width=size, height=size, background=background, skip_system_fonts=True
        )
        files[f"icon-{size}.png"] = bytes(png)
    return files
