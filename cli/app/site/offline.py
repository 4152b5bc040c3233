"""Tells the service worker which files make up the site."""

import base64
import hashlib
import json

from crew.cli.app.site.tools import Files, digest_files

WORKER = "offline.worker.js"
_BLANK_BUILD = b'{ version: "", files: {} }'


def service_worker(template: bytes, files: Files) -> bytes:
    # Some hosts redirect index.html to its folder, and a browser opens no cached redirect.
    hashes = {"./" if name == "index.html" else name: _integrity(files[name]) for name in files}
    build = {"version": digest_files(files | {WORKER: template}), "files": hashes}
    return template.replace(_BLANK_BUILD, json.dumps(build, indent=2, sort_keys=True).encode())


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
