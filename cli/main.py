"""The entry point: loads the one command that was asked for, and settles the exit status."""

import gc
import inspect
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from itertools import takewhile
from typing import Annotated, Any

import click
import typer
from typer.core import TyperCommand, TyperGroup

import crew
from crew.cli.output import (
    BAD_INPUT,
    BROKEN_PIPE,
    FAULT,
    INTERRUPTED,
    Misuse,
    complain,
    file_fault,
    file_status,
    guard_stdout,
    print_json,
    worded,
)
from crew.model.errors import Refusal, quoted
from crew.model.language.message import Verbatim, say

# Each is a function in the module of its name under commands/, in the order of `crew --help`.
COMMANDS = (
    "solve",
    "why",
    "draft",
    "check",
    "moves",
    "review",
    "advise",
    "app",
    "batch",
    "deal",
    "missions",
    "tasks",
    "schema",
    "rules",
    "crosscheck",
    "export",
    "survey",
    "bench",
)
# Commands with sub-commands. Each module lists its functions in its own COMMANDS.
GROUPS = {"submarine": "crew.cli.submarine.commands"}


def _show_version(wanted: bool) -> None:
    if wanted:
        from crew.solver.engines.choice import kernel_present

        release = Verbatim(f"crew {crew.__version__}")
        print(worded(say("command.version", release=release, kernel=kernel_present())))
        raise typer.Exit


def _crew(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_show_version,
            is_eager=True,
            help="Show the version, and whether the compiled kernel is present.",
        ),
    ] = False,
) -> None:
    """Can this mission of The Crew be won with all hands open, and how?

    Example:
      crew deal --mission 11 --players 4 | crew solve -
    """


class _Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        # typer 0.20.1 escapes "[default: ...]" for rich even when the help is plain.
        return super().get_help(ctx).replace("\\[", "[")


class _Group(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        # Some versions of typer and click each add a suggestion, and others add none.
        if args and args[0] not in self.commands and not ctx.resilient_parsing:
            from difflib import get_close_matches

            near = get_close_matches(args[0].lower(), list(self.commands), n=1)
            name, meant = quoted(args[0]), map(Verbatim, near)
            command = Verbatim(ctx.command_path)
            raise Misuse(say("usage.no-command", name=name, meant=meant, command=command), ctx)
        return super().resolve_command(ctx, args)


def _help(function: object) -> str:
    """A docstring as help. A paragraph that starts with "Example" keeps its line breaks."""
    return (inspect.getdoc(function) or "").replace("\n\nExample", "\n\n\b\nExample")


def _group(module_name: str) -> typer.Typer:
    module = import_module(module_name)
    group = typer.Typer(cls=_Group, help=_help(module), no_args_is_help=True, rich_markup_mode=None)
    for function in module.COMMANDS:
        group.command(cls=_Command, help=_help(function))(function)
    return group


def build_app(only: str | None = None) -> typer.Typer:
    """The application with all commands, or with `only` that one, which starts faster."""
    app = typer.Typer(
        cls=_Group,
        add_completion=only is None,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(help=_help(_crew))(_crew)
    for name in [only] if only else [*COMMANDS, *GROUPS]:
        if name in GROUPS:
            app.add_typer(_group(GROUPS[name]), name=name)
            continue
        function = getattr(import_module(f"crew.cli.commands.{name}"), name)
        app.command(name, cls=_Command, help=_help(function))(function)
    return app


def _run(args: Sequence[str], own_process: bool) -> int:
    if args and args[0] == "help":
        args = [*args[1:2], "--help"]
    only = args[0] if args and args[0] in (*COMMANDS, *GROUPS) else None
    app = build_app(only)
    if own_process:
        gc.freeze()  # the collector need not walk the imported modules, now or on exit
        gc.set_threshold(20_000)  # a deal makes many objects, and hardly a cycle
        gc.enable()
    try:
        app(args, prog_name="crew")
    except SystemExit as leaving:
        # typer and rich turn these into status 1, which here means "unwinnable".
        if isinstance(leaving.__context__, BrokenPipeError | typer.Abort):
            raise leaving.__context__ from None
        if isinstance(leaving.__context__, Misuse):
            return _refuse(args, Refusal(leaving.__context__.said))
        if isinstance(leaving.__context__, click.UsageError):
            return _refuse(args, leaving.__context__.format_message())
        return int(leaving.code or 0)
    return 0


def _refuse(args: Sequence[str], error: Exception | str) -> int:
    """Ends a run on bad input, of which standard error has been told."""
    # Read from the words themselves, since a usage error comes before any option is parsed.
    if "--json" in takewhile("--".__ne__, args):
        from crew.solver.runs.batch.questions import error_json

        with suppress(OSError):
            print_json(error_json(error))
    return BAD_INPUT


def _failure(error: Exception, args: Sequence[str]) -> int:
    if isinstance(error, BrokenPipeError):
        return BROKEN_PIPE
    if isinstance(error, crew.DealError | crew.EngineUnavailable):
        complain(error.said)
        return _refuse(args, error)
    if isinstance(error, OSError) and error.strerror:
        complain(message := file_fault(error))
        return _refuse(args, Refusal(message)) if file_status(error) == BAD_INPUT else FAULT
    if not isinstance(error, crew.InternalFault):
        import traceback

        traceback.print_exception(error)
    complain(say("command.internal-fault", cause=Verbatim(str(error) or type(error).__name__)))
    return FAULT


def _drop_unwritable_output() -> None:
    """Otherwise Python tries again as it exits, warns, and changes the status to 120."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def main(args: Sequence[str] | None = None) -> int:
    """Run `crew` with `args`, by default the process's own, and return the exit status."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller, who wants only the status
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    own_process = args is None
    if args is None:
        guard_stdout()
        args = sys.argv[1:]
    streams = sys.stdout, sys.stderr
    try:
        status = _run(args, own_process)
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except Exception as error:
        status = _failure(error, args)
    sys.stdout, sys.stderr = streams  # typer wraps them after a broken pipe
    _drop_unwritable_output()
    return status
