"""A command for each helper, made from its declaration, with the same name and options."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import click

from jobmart.cli.options import format_option, with_settings
from jobmart.cli.output import print_rows, say
from jobmart.helpers.declaration import Helper, Option
from jobmart.helpers.registry import WITH_COMMANDS
from jobmart.settings import Settings
from jobmart.warehouse import Warehouse

Decorator = Callable[[Callable[..., None]], Callable[..., None]]
_KEYS_OF_A_LISTING = 3


def _filters(_context: click.Context, _option: click.Parameter, texts: Sequence[str]) -> dict[str, list[str | None]]:
    filters = defaultdict(list)
    for name, equals, value in (text.partition("=") for text in texts):
        if not equals:
            raise click.BadParameter(f"write it as {name}=VALUE.")
        filters[name].append(value or None)
    return filters


def _numbers(_context: click.Context, _option: click.Parameter, text: str | None) -> list[float] | None:
    return [click.FLOAT(each) for each in text.split(",")] if text else None


def _shared_options(helper: Helper) -> list[Decorator]:
    names = ", ".join(helper.groupings)
    return [
        click.option("--by", multiple=True, metavar="NAMES", help=f"Any of {names}, joined by commas."),
        click.option("--period", metavar="PERIOD", help=f"One of {', '.join(helper.periods)}, all."),
        click.option("--start", metavar="DATE", help="The first day, such as 2024-01-01."),
        click.option("--end", metavar="DATE", help="The last day, included."),
        click.option("--cluster", multiple=True, metavar="NAME", help="Only this cluster. May be repeated."),
        click.option(
            "--where",
            multiple=True,
            metavar="NAME=VALUE",
            callback=_filters,
            help="Only this value of a name that --by takes. No value is unknown. May be repeated.",
        ),
    ]


def _own_option(helper: Helper, option: Option) -> Decorator:
    flag = f"--{option.name.replace('_', '-')}"
    match option.kind:
        case "flag":
            return click.option(flag, is_flag=True, help=option.help)
        case "names":
            return click.option(flag, multiple=True, metavar="NAMES", help=option.help)
        case "choice":
            return click.option(flag, type=click.Choice(option.choices), help=option.help)
        case "numbers":
            default = inspect.signature(getattr(Warehouse, helper.name)).parameters[option.name].default
            text = f"{option.help}  [default: {','.join(map(str, default))}]"
            return click.option(flag, metavar="NUMBERS", callback=_numbers, help=text)


def _command(helper: Helper) -> click.Command:
    def run(settings: Settings, output_format: str, **options: Any) -> None:
        listing = next((flag for flag in helper.listings if options.pop(flag)), None)
        given = {option: value for option, value in options.items() if value}
        if listing and given.keys() & {"by", "period"}:
            raise click.UsageError(f"--{listing} lists single runs. Choose them with --where, not --by or --period.")
        frame = getattr(Warehouse(settings), (helper.listings[listing] if listing else helper).name)(**given)
        keys = sum(column in (*helper.groupings, "period") for column in frame.columns)
        print_rows(frame.columns, frame.rows(), output_format, _KEYS_OF_A_LISTING if listing else keys)
        if frame.is_empty() and output_format == "table":
            say(f"{helper.if_empty} `jobmart status` lists the clusters and their dates.")

    options: list[Decorator] = [
        *_shared_options(helper),
        *(_own_option(helper, each) for each in helper.options),
        *(click.option(f"--{flag}", is_flag=True, help=each.summary) for flag, each in helper.listings.items()),
        format_option,
    ]
    command = with_settings(run)
    for option in reversed(options):
        command = option(command)
    text = f"{helper.summary}\n\n{helper.details}\n\n\b\nExample:\n  jobmart {helper.name} {helper.example}"
    return click.command(helper.name, short_help=helper.summary, help=text)(command)


HELPER_COMMANDS = [_command(helper) for helper in WITH_COMMANDS]
