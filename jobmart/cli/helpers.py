"""One command for each helper of `Warehouse`, with the same name and options."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any

import click

from jobmart.cli.options import format_option, with_settings
from jobmart.cli.output import print_rows, say
from jobmart.helpers import charges, coverage, timeline, utilization
from jobmart.helpers.selection import PERIODS, RUN_GROUPINGS
from jobmart.helpers.statistics import STATISTICS
from jobmart.helpers.usage import ATTRIBUTIONS
from jobmart.settings import Settings
from jobmart.warehouse import Warehouse

Option = Callable[[Callable[..., None]], Callable[..., None]]


def _filters(_context: click.Context, _option: click.Parameter, texts: Sequence[str]) -> dict[str, list[str | None]]:
    filters = defaultdict(list)
    for name, equals, value in (text.partition("=") for text in texts):
        if not equals:
            raise click.BadParameter(f"write it as {name}=VALUE.")
        filters[name].append(value or None)
    return filters


def _numbers(_context: click.Context, _option: click.Parameter, text: str | None) -> list[float] | None:
    return [click.FLOAT(each) for each in text.split(",")] if text else None


def _command(
    name: str, summary: str, details: str, example: str, groupings: Collection[str], *own_options: Option
) -> click.Command:
    def run(settings: Settings, output_format: str, runs: bool = False, **options: Any) -> None:
        given = {option: value for option, value in options.items() if value}
        if runs and given.keys() & {"by", "period"}:
            raise click.UsageError("--runs lists single runs. Choose them with --where, not --by or --period.")
        frame = getattr(Warehouse(settings), "charged_runs" if runs else name)(**given)
        keys = 3 if runs else sum(column in (*groupings, "period") for column in frame.columns)
        print_rows(frame.columns, frame.rows(), output_format, keys)
        if frame.is_empty() and output_format == "table":
            no_gaps = "No day is missing or thin. " * (name == "coverage")
            say(f"{no_gaps or 'Nothing matches. '}`jobmart status` lists the clusters and their dates.")

    periods = ["hour"] * (name == "timeline") + [*PERIODS, "all"]
    options: list[Option] = [
        click.option("--by", multiple=True, metavar="NAMES", help=f"Any of {', '.join(groupings)}, joined by commas."),
        click.option("--period", metavar="PERIOD", help=f"One of {', '.join(periods)}."),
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
        *own_options,
        format_option,
    ]
    command = with_settings(run)
    for option in reversed(options):
        command = option(command)
    text = f"{summary}\n\n{details}\n\n\b\nExample:\n  jobmart {name} {example}"
    return click.command(name, short_help=summary, help=text)(command)


ANALYSIS_COMMANDS = [
    _command(
        "usage",
        "Show jobs and core, GPU and CPU hours.",
        "Core and GPU hours are what jobs held; CPU hours are what they consumed. A run that crosses midnight is "
        "split between its days, which are cut in the reporting zone.",
        "--by user,queue --period month --start 2024-01-01 --end 2024-03-31",
        RUN_GROUPINGS,
        click.option(
            "--statistics", multiple=True, metavar="NAMES", help=f"Add all, or any of {', '.join(STATISTICS)}."
        ),
        click.option(
            "--attribute",
            type=click.Choice(ATTRIBUTIONS),
            help="Book each run whole to its end day, as UBMoD does, or its start day, as qacct does.",
        ),
    ),
    _command(
        "utilization",
        "Show how full the clusters or queues were.",
        "It needs the capacity file. The available figures leave out the outages.",
        "--by cluster --period month",
        utilization.GROUPINGS,
    ),
    _command(
        "timeline",
        "Show what was running and queued, with exact peaks.",
        "The period is an hour unless you choose another.",
        "--by cluster --period all",
        timeline.GROUPINGS,
    ),
    _command(
        "waits",
        "Show percentiles of the wait, and slowdown.",
        "A wait belongs to the day on which its run started. Only PBS and Slurm record when a job became eligible.",
        "--by queue,size_bucket",
        RUN_GROUPINGS,
        click.option("--percentiles", metavar="NUMBERS", callback=_numbers, help="[default: 50,90,95,99]"),
        click.option("--first-task-only", is_flag=True, help="Count an array once, by its first task to start."),
    ),
    _command(
        "efficiency",
        "Show how much of the cores, memory and time was used.",
        "Ratios are of sums over the runs that were measured. A run belongs to the day on which it ended.",
        "--by user --start 2024-03-01",
        RUN_GROUPINGS,
    ),
    _command(
        "failures",
        "Show failure rates and lost hours.",
        "Hosts are ranked by suspicion: how much more often several users fail there than elsewhere.",
        "--by host --cluster north",
        RUN_GROUPINGS,
    ),
    _command(
        "coverage",
        "List the days on which logs are missing or thin.",
        "A longer period counts such days instead.",
        "--start 2024-03-01",
        coverage.GROUPINGS,
        click.option("--all-days", is_flag=True, help="List the sound days too."),
    ),
    _command(
        "charges",
        "Show what is billed, by department unless you choose.",
        "It needs the rates file. Closed months stand as frozen, and later changes are corrections in the next open "
        "month. Usage with no rate is shown as unpriced.",
        "--start 2024-03-01 --end 2024-03-31 --by department,user",
        charges.GROUPINGS,
        click.option("--runs", is_flag=True, help="List the runs behind the charges, with their log lines."),
    ),
]
