"""A command's help, and the faults of a command line, in the catalogue's words and not click's."""

import re
from collections.abc import Iterator
from typing import Any

import click

from crew.cli.output import Misuse, complain, worded
from crew.model.errors import literal, quoted
from crew.model.language.message import Message, Verbatim, say, together
from crew.model.language.render import spoken


def _summary(path: str) -> Message:
    """`path` is as in `crew submarine new`."""
    return say(f"help.{_stem(path)}")


def _stem(path: str) -> str:
    return "-".join(path.split()[1:]) or "crew"


def _purpose(path: str, option: click.Option) -> Message:
    """An option means the same in every command that has no entry of its own for it."""
    name = max(option.opts, key=len).lstrip("-")
    owner = _stem(path) if f"option.{_stem(path)}.{name}" in spoken().entries else "any"
    return say(f"option.{owner}.{name}")


def _options(ctx: click.Context) -> list[click.Option]:
    return [each for each in ctx.command.get_params(ctx) if isinstance(each, click.Option)]


def describe(command: click.Command, path: str) -> None:
    """For a shell, which shows these beside what it completes."""
    command.short_help = worded(_summary(path))
    for option in command.params:
        if isinstance(option, click.Option):
            option.help = worded(_purpose(path, option))
    for name, each in getattr(command, "commands", {}).items():
        describe(each, f"{path} {name}")


def _usage(ctx: click.Context) -> Message:
    pieces = " ".join([ctx.command_path, *ctx.command.collect_usage_pieces(ctx)])
    return say("usage.line", pieces=Verbatim(pieces))


def _details(option: click.Option) -> Iterator[Message]:
    if choices := getattr(option.type, "choices", None):
        yield say("usage.choices", choices=(Verbatim(str(each)) for each in choices))
    usual = option.show_default if isinstance(option.show_default, str) else option.default
    if not option.is_flag and isinstance(usual, str | int | float):
        yield say("usage.default", value=Verbatim(str(usual)))
    if option.required:
        yield say("usage.required")


def show_help(ctx: click.Context) -> None:
    """A command's docstring has its examples."""
    from crew.cli.terminal.layout import described, plain, prose, section, show

    path, gap = ctx.command_path, plain("")
    parts: list[Any] = [prose(_usage(ctx), "bold"), gap, prose(_summary(path))]
    if f"help.{_stem(path)}.more" in spoken().entries:
        parts += [gap, prose(say(f"help.{_stem(path)}.more"))]
    examples = re.findall("crew .*", ctx.command.help or "")
    parts.append(section(say("usage.examples", count=len(examples)), *map(plain, examples)))
    rows = []
    for option in _options(ctx):
        names = ", ".join(sorted(option.opts, key=len))
        value = "" if option.is_flag else f" {option.metavar or 'NAME'}"
        said = together(_purpose(path, option), *_details(option))
        rows.append(([plain(names + value)], prose(said)))
    parts.append(section(say("usage.options"), described(rows)))
    if commands := getattr(ctx.command, "commands", ()):
        listed = (([plain(name)], prose(_summary(f"{path} {name}"))) for name in commands)
        parts.append(section(say("usage.commands"), described(listed)))
    show(*parts)


def refuse(error: click.UsageError) -> Message:
    """Tells standard error, and returns the fault."""
    said = error.said if isinstance(error, Misuse) else _fault(error)
    help_of = literal(f"{error.ctx.command_path if error.ctx else 'crew'} --help")
    complain(together(said, say("usage.try-help", command=help_of)))
    return said


def _fault(error: click.UsageError) -> Message:
    if isinstance(error, click.NoSuchOption):
        meant = map(literal, sorted(error.possibilities or ()))
        return say("usage.no-option", name=quoted(error.option_name), meant=meant)
    if isinstance(error, click.BadOptionUsage):
        flags = [o for o in _options(error.ctx) if o.is_flag] if error.ctx else []
        flag = any(error.option_name in option.opts for option in flags)
        return say("usage.option-value", option=literal(error.option_name), flag=flag)
    if not isinstance(error, click.BadParameter) or not (param := error.param):
        return say("command.system-fault", cause=Verbatim(error.format_message()))
    name = literal(param.opts[0] if isinstance(param, click.Option) else str(param.metavar))
    if isinstance(error, click.MissingParameter):
        return say("usage.missing", name=name)
    return say("usage.bad-value", name=name, wanted=_wanted(param.type))


def _wanted(kind: "click.ParamType[Any]") -> Message:
    if choices := getattr(kind, "choices", None):
        return say("usage.a-choice", choices=(literal(str(each)) for each in choices))
    if isinstance(kind, click.IntRange) and kind.min is not None:
        least, most = int(kind.min), [] if kind.max is None else [int(kind.max)]
        return say("usage.a-range", least=least, most=most)
    return say("usage.a-value", kind=kind.name)
