"""A command for each helper, made from its declaration, with the same name and options."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from jobmart.cli.options import format_option, with_settings
from jobmart.cli.output import complain, print_rows, say
from jobmart.helpers.declaration import Helper, Option
from jobmart.helpers.registry import WITH_COMMANDS
from jobmart.report.saving import save_chart
from jobmart.settings import Settings
from jobmart.store.catalogue import TOP_LEVEL, as_listed
from jobmart.warehouse import Warehouse

Decorator = Callable[[Callable[..., None]], Callable[..., None]]
_KEYS_OF_A_LISTING = 3
_CHART_OPTION = click.option(
    "--chart", type=click.Path(dir_okay=False, path_type=Path), help="Also draw it by --period, in this SVG file."
)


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
    names = ", ".join(helper.groupings).replace(TOP_LEVEL, f"{TOP_LEVEL}, level_2 and so on")
    filtered = "a name that --by takes" if "by" in helper.shared_options else f"one of {names}"
    options = {
        "by": click.option("--by", multiple=True, metavar="NAMES", help=f"Any of {names}, joined by commas."),
        "period": click.option("--period", metavar="PERIOD", help=f"One of {', '.join(helper.periods)}, all."),
        "start": click.option("--start", metavar="DATE", help="The first day, such as 2024-01-01."),
        "end": click.option("--end", metavar="DATE", help="The last day, included."),
        "cluster": click.option("--cluster", multiple=True, metavar="NAME", help="Only this cluster. May be repeated."),
        "where": click.option(
            "--where",
            multiple=True,
            metavar="NAME=VALUE",
            callback=_filters,
            help=f"Only this value of {filtered}. No value is unknown. May be repeated.",
        ),
    }
    return [options[name] for name in helper.shared_options]


def _own_option(helper: Helper, option: Option) -> Decorator:
    flag = f"--{option.name.replace('_', '-')}"
    match option.kind:
        case "flag":
            return click.option(flag, is_flag=True, help=option.help)
        case "names":
            return click.option(flag, multiple=True, metavar="NAMES", help=option.help)
        case "choice":
            return click.option(flag, type=click.Choice(option.choices), help=option.help)
        case "text":
            return click.option(flag, metavar=option.metavar, help=option.help)
        case "file":
            return click.option(flag, type=click.Path(exists=True, dir_okay=False), help=option.help)
        case "numbers":
            default = inspect.signature(getattr(Warehouse, helper.name)).parameters[option.name].default
            text = f"{option.help}  [default: {','.join(map(str, default))}]"
            return click.option(flag, metavar="NUMBERS", callback=_numbers, help=text)


def _command(helper: Helper) -> click.Command:
    def run(settings: Settings, output_format: str, chart: Path | None = None, **options: Any) -> None:
        listing = next((flag for flag in helper.listings if options.pop(flag)), None)
        given = {option: value for option, value in options.items() if value}
        if listing and given.keys() & {"by", "period"}:
            raise click.UsageError(f"--{listing} lists single runs. Choose them with --where, not --by or --period.")
        if listing and (own := given.keys() & {each.name for each in helper.options}):
            raise click.UsageError(f"--{listing} cannot go with --{min(own)}.")
        if chart and given.get("period") in (None, "all"):
            raise click.UsageError("--chart draws the answer over time, so it needs a --period.")
        frame = getattr(Warehouse(settings), (helper.listings[listing] if listing else helper).name)(**given)
        keys = sum(as_listed(column) in (*helper.groupings, "period") for column in frame.columns)
        print_rows(frame.columns, frame.rows(), output_format, _KEYS_OF_A_LISTING if listing else keys)
        if frame.is_empty() and output_format == "table":
            say(f"{helper.if_empty} `jobmart status` lists the clusters and their dates.")
        elif helper.footnote and output_format == "table":
            say(f"\n{helper.footnote}")
        elif helper.footnote:
            complain("note", helper.footnote)
        if chart and helper.chart:
            save_chart(helper.chart, frame, chart)

    options: list[Decorator] = [
        *_shared_options(helper),
        *(_own_option(helper, each) for each in helper.options),
        *(click.option(f"--{flag}", is_flag=True, help=each.summary) for flag, each in helper.listings.items()),
        *[_CHART_OPTION] * bool(helper.chart),
        format_option,
    ]
    command = with_settings(run)
    for option in reversed(options):
        command = option(command)
    text = f"{helper.summary}\n\n{helper.details}\n\n\b\nExample:\n  jobmart {helper.name} {helper.example}"
    return click.command(helper.name, short_help=helper.summary, help=text)(command)


HELPER_COMMANDS = [_command(helper) for helper in WITH_COMMANDS]
