import errno
import sys
import threading
import time
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from crew.cli.output import BAD_INPUT, complain

PORT = 2739  # fixed, since a browser keeps saved games by address


def app(
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, metavar="N", help=f"Serve on this port, not {PORT}. 0: any free one."
        ),
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")] = False,
    build: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write the app as a static site, and do not serve it."),
    ] = None,
) -> None:
    """Serve the app here, or build it as a static site.

    Examples:
      crew app
      crew app --build site
    """
    if build is None:
        _serve(PORT if port is None else port, show=sys.stdout.isatty() and not no_open)
    elif port is not None:
        _refuse("--build serves nothing, so it takes no --port")
    else:
        _build(build)


def _refuse(message: str) -> NoReturn:
    complain(message)
    raise typer.Exit(BAD_INPUT)


def _serve(port: int, *, show: bool) -> None:
    import webbrowser

    from crew.cli.app import door, files, server

    try:
        listener = server.listen(port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            _refuse(
                f"port {port} is in use. If that is the app, open http://{server.ADDRESS}:{port}/; "
                "if not, choose another with --port"
            )
        _refuse(f"port {port} cannot be used: {error.strerror}; choose another with --port")
    with server.serving(listener, files.app_files("server"), door.answer) as url:
        print(f"The app is at {url} (Ctrl-C stops it)", flush=True)
        if show:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        while True:
            time.sleep(3600)


def _build(folder: Path) -> None:
    from crew.cli.app.site.build import build_site
    from crew.cli.app.site.tools import BuildError

    try:
        build_site(folder, lambda step: print(step, file=sys.stderr))
    except BuildError as error:
        _refuse(str(error))
    print(f"The site is in {folder}")
