import errno
import sys
import threading
import time
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from crew.cli.languages import asked
from crew.cli.output import BAD_INPUT, complain, worded
from crew.model.errors import system_cause
from crew.model.language.message import Message, Verbatim, say

PORT = 2739  # fixed, since a browser keeps saved games by address


def app(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", show_default=str(PORT)),
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open")] = False,
    build: Annotated[
        Path | None,
        typer.Option(metavar="DIR"),
    ] = None,
) -> None:
    """Examples:
    crew app
    crew app --build site
    """
    if build is None:
        _serve(PORT if port is None else port, show=sys.stdout.isatty() and not no_open)
    elif port is not None:
        _refuse(say("usage.build-and-port"))
    else:
        _build(build)


def _refuse(message: Message) -> NoReturn:
    complain(message)
    raise typer.Exit(BAD_INPUT)


def _serve(port: int, *, show: bool) -> None:
    import webbrowser

    from crew.cli.app.api import door
    from crew.cli.app.hosts import files, server

    try:
        listener = server.listen(port)
    except OSError as error:
        number, taken = Verbatim(str(port)), Verbatim(f"http://{server.ADDRESS}:{port}/")
        if error.errno == errno.EADDRINUSE:
            _refuse(say("server.port-in-use", port=number, url=taken))
        _refuse(say("server.port-refused", port=number, cause=system_cause(error)))
    with server.serving(listener, files.app_files("server"), door.answer) as address:
        url = f"{address}?lang={language.code}" if (language := asked()) else address
        print(worded(say("server.serving", url=Verbatim(url))), flush=True)
        if show:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        while True:
            time.sleep(3600)


def _build(folder: Path) -> None:
    from crew.cli.app.site.build import build_site
    from crew.cli.app.site.tools import BuildError

    try:
        build_site(folder, lambda step: print(worded(step), file=sys.stderr))
    except BuildError as error:
        _refuse(error.said)
    print(worded(say("site.built", folder=Verbatim(str(folder)))))
