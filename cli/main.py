"""The entry point: loads the one command that was asked for, and settles the exit status."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from importlib import import_module
from itertools import takewhile
from typing import Annotated, Any

import click
import typer
from typer.core import TyperCommand, TyperGroup

import crew
from crew.cli.languages import language_for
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
from crew.model.language.choice import codes, first_known
from crew.model.language.message import Verbatim, say
from crew.model.translating import no_such_language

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
        typer.Option("--version", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Example:
    crew deal --mission 11 --players 4 | crew solve -
    """


def _show_help(ctx: click.Context, _: object = None, wanted: bool = True) -> None:
    if wanted and not ctx.resilient_parsing:
        from crew.cli.usage import show_help

        show_help(ctx)
        ctx.exit()


def _check_lang(ctx: click.Context, _: object, name: str | None) -> None:
    if name is not None and not ctx.resilient_parsing and not first_known([name]):
        raise Misuse(no_such_language(name))


# Every command has these. `language_for` has acted on the first before anything is parsed.
_COMMON: list[click.Parameter] = [
    click.Option(["--lang"], metavar="|".join(codes()), callback=_check_lang, expose_value=False),
    click.Option(
        ["--help", "-h"], is_flag=True, is_eager=True, callback=_show_help, expose_value=False
    ),
]


class _Command(TyperCommand):
    allow_extra_args = True  # to refuse them in the catalogue's words

    def get_params(self, ctx: Any) -> list[click.Parameter]:
        return [*self.params, *_COMMON]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            extra = super().parse_args(ctx, args)
        except click.UsageError as error:
            error.ctx = ctx
            raise
        if extra and not ctx.resilient_parsing:
            raise Misuse(say("usage.extra", given=quoted(" ".join(extra))), ctx)
        return extra


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[click.Parameter]:
        return [*self.params, *_COMMON]

    def invoke(self, ctx: Any) -> Any:
        super().invoke(ctx)
        if not ctx.invoked_subcommand:
            with redirect_stdout(sys.stderr), suppress(click.exceptions.Exit):
                _show_help(ctx)
            ctx.exit(BAD_INPUT)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        # Some versions of typer and click each add a suggestion, and others add none.
        if args and args[0] not in self.commands and not ctx.resilient_parsing:
            from difflib import get_close_matches

            near = get_close_matches(args[0].lower(), list(self.commands), n=1)
            name, meant = quoted(args[0]), map(Verbatim, near)
            command = Verbatim(ctx.command_path)
            raise Misuse(say("usage.no-command", name=name, meant=meant, command=command), ctx)
        return super().resolve_command(ctx, args)


def _group(module_name: str) -> typer.Typer:
    module = import_module(module_name)
    group = typer.Typer(cls=_Group, help=module.__doc__, invoke_without_command=True)
    for function in module.COMMANDS:
        group.command(cls=_Command)(function)
    return group


def build_app(only: str | None = None) -> click.Command:
    """The application with all commands, or with `only` that one, which starts faster."""
    app = typer.Typer(
        cls=_Group, add_completion=only is None, invoke_without_command=True, rich_markup_mode=None
    )
    app.callback()(_crew)
    for name in [only] if only else [*COMMANDS, *GROUPS]:
        if name in GROUPS:
            app.add_typer(_group(GROUPS[name]), name=name)
            continue
        function = getattr(import_module(f"crew.cli.commands.{name}"), name)
        app.command(name, cls=_Command)(function)
    command = typer.main.get_command(app)
    if "_CREW_COMPLETE" in os.environ:
        from crew.cli.usage import describe

        describe(command, "crew")
    return command


def _run(args: Sequence[str], own_process: bool) -> int:
    if args and args[0] == "help":
        args = [*args[1:], "--help"]
    app = build_app(args[0] if args and args[0] in (*COMMANDS, *GROUPS) else None)
    if own_process:
        gc.freeze()  # the collector need not walk the imported modules, now or on exit
        gc.set_threshold(20_000)  # a deal makes many objects, and hardly a cycle
        gc.enable()
    try:
        return int(app.main(args, prog_name="crew", standalone_mode=False) or 0)
    except click.UsageError as error:
        from crew.cli.usage import refuse

        return _refuse(args, Refusal(refuse(error)))
    except SystemExit as leaving:
        # typer and rich turn this into status 1, which here means "unwinnable".
        if isinstance(leaving.__context__, BrokenPipeError):
            raise leaving.__context__ from None
        return int(leaving.code or 0)


def _refuse(args: Sequence[str], error: Refusal) -> int:
    """Ends a run on bad input, of which standard error has been told."""
    # Read from the words themselves, since a usage error comes before any option is parsed.
    if "--json" in takewhile("--".__ne__, args):
        from crew.cli.questions import error_json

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
    with language_for(args):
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
