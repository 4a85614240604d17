"""A command for each helper, made from its declaration, with the same name and options."""

import inspect
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import click
import polars as pl

from jobmart.cli.job import job
from jobmart.cli.options import format_option, with_warehouse_or_lake
from jobmart.cli.output import complain, print_rows, say
from jobmart.cli.tables import main_columns, print_table
from jobmart.helpers.advice import ADVICE
from jobmart.helpers.declaration import Helper, Option
from jobmart.helpers.registry import WITH_COMMANDS
from jobmart.helpers.selection import SITE, Selection
from jobmart.opening import opened
from jobmart.report.messages import save_messages
from jobmart.report.periods import MARK, MARK_MEANS, named_periods
from jobmart.report.saving import save_chart
from jobmart.report.words import counted
from jobmart.settings import Settings
from jobmart.store.catalogue import TOP_LEVEL
from jobmart.warehouse import Warehouse

Decorator = Callable[[Callable[..., None]], Callable[..., None]]
_KEYS_OF_A_LISTING = 2
_SIZES = "N..."
_CHART_OPTION = click.option(
    "--chart", type=click.Path(dir_okay=False, path_type=Path), help="Also draw it, in this SVG file."
)
_MESSAGES_OPTION = click.option(
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also write each user a message in this folder. Nothing is sent.",
)
_OF_EVERY_HELPER = [
    click.option("--month", metavar="YYYY-MM", help="Only this month."),
    click.option("--sort", multiple=True, metavar="NAMES", help="Order by these. Add :asc or :desc to turn one."),
    click.option("--top", type=int, metavar="N", help="Keep the N largest rows, or the first N by --sort."),
    click.option("--columns", multiple=True, metavar="NAMES", help="Show these columns, or all."),
]


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """An option of click takes a fixed number of values, so `--cores 8 16` is first made `--cores 8,16`."""
        open_ended = {name for each in self.params if each.metavar == _SIZES for name in each.opts}
        joined: list[str] = []
        for each in args:
            if len(joined) > 1 and joined[-2] in open_ended and not each.startswith("-"):
                joined[-1] += f",{each}"
            else:
                joined.append(each)
        return super().parse_args(ctx, joined)


def _numbers(_context: click.Context, _option: click.Parameter, text: str | None) -> list[float] | None:
    return [click.FLOAT(each) for each in text.split(",")] if text else None


def _shared_options(helper: Helper) -> list[Decorator]:
    names = ", ".join(helper.groupings).replace(TOP_LEVEL, f"{TOP_LEVEL}, level_2 and so on")
    filtered = "a name that --by takes" if "by" in helper.shared_options else f"one of {names}"
    measures = "" if helper.own_mart else ", or a measure of each run, as in 'gpus>0' or 'wall_hours>=24'"
    options = {
        "by": click.option("--by", multiple=True, metavar="NAMES", help=f"Any of {names}, joined by commas."),
        "period": click.option("--period", metavar="PERIOD", help=f"One of {', '.join(helper.periods)}, all."),
        "start": click.option("--start", metavar="DATE", help="The first day, such as 2024-01-01."),
        "end": click.option("--end", metavar="DATE", help="The last day, included."),
        "cluster": click.option("--cluster", multiple=True, metavar="NAME", help="Only this cluster. May be repeated."),
        "where": click.option(
            "--where",
            multiple=True,
            metavar="CONDITION",
            help=f"NAME=VALUE or NAME!=VALUE for {filtered}{measures}. No value is unknown. May be repeated.",
        ),
    }
    return [*(options[name] for name in helper.shared_options), *_OF_EVERY_HELPER]


def _own_option(helper: Helper, option: Option) -> Decorator:
    flag = f"--{option.name.replace('_', '-')}"
    match option.kind:
        case "flag":
            return click.option(flag, is_flag=True, help=option.help)
        case "names":
            return click.option(flag, multiple=True, metavar="NAMES", help=option.help)
        case "sizes":
            return click.option(flag, multiple=True, metavar=_SIZES, help=option.help)
        case "choice":
            return click.option(flag, type=click.Choice(option.choices), help=option.help)
        case "text":
            return click.option(flag, metavar=option.metavar, help=option.help)
        case "file":
            return click.option(flag, type=click.Path(exists=True, dir_okay=False), help=option.help)
        case "numbers":
            text = f"{option.help}  [default: {','.join(map(str, _defaults(helper)[option.name]))}]"
            return click.option(flag, metavar="NUMBERS", callback=_numbers, help=text)


def _defaults(helper: Helper) -> dict[str, Any]:
    return {name: each.default for name, each in inspect.signature(getattr(Warehouse, helper.name)).parameters.items()}


def _selection(helper: Helper, given: Mapping[str, Any]) -> Selection:
    """What the helper was asked, with its own defaults."""
    asked = _defaults(helper) | dict(given)
    return Selection.of(*map(asked.get, ("by", "period", "start", "end", "where", "month")))


def _show(warehouse: Warehouse, helper: Helper, frame: pl.DataFrame, given: Mapping[str, Any]) -> None:
    selection, notes = _selection(helper, given), []
    keys = [name for name in frame.columns if name in (SITE, *helper.keys, *selection.keys)]
    if "top" not in given and helper.most_rows and len(frame) > helper.most_rows:
        frame = frame.head(helper.most_rows)
        notes.append(f"These are the first {helper.most_rows:,} rows. For more, give --top or --format csv.")
    if selection.period and not frame.is_empty():
        frame = frame.with_columns(named_periods(warehouse, frame, selection, given.get("cluster")))
        notes += [MARK_MEANS] * frame["period"].str.ends_with(MARK).any()
    if "columns" not in given:
        sorted_by = [name.partition(":")[0] for name in ",".join(given.get("sort", ())).lower().split(",")]
        shown = main_columns(helper, frame, keys, sorted_by)
        if hidden := frame.width - len(shown):
            notes.append(f"{counted(hidden, 'more column')}: see --columns all, or --format csv.")
        frame = frame.select(shown)
    print_table(frame, sum(name in keys for name in frame.columns) if keys or helper.own_mart else _KEYS_OF_A_LISTING)
    if frame.is_empty():
        say(helper.if_empty)
    elif notes := [*notes, *filter(None, [helper.footnote])]:
        say("\n".join(["", *notes]))


def _command(helper: Helper) -> click.Command:
    def run(
        settings: Settings, output_format: str, chart: Path | None = None, output: Path | None = None, **options: Any
    ) -> None:
        listing = next((flag for flag in helper.listings if options.pop(flag)), None)
        given = {option: value for option, value in options.items() if value or (option == "top" and value == 0)}
        if listing and given.keys() & {"by", "period"}:
            raise click.UsageError(f"--{listing} lists single runs. Choose them with --where, not --by or --period.")
        if listing and (own := given.keys() & {each.name for each in helper.options}):
            raise click.UsageError(f"--{listing} cannot go with --{min(own)}.")
        if chart and "period" in helper.shared_options and given.get("period") in (None, "all"):
            raise click.UsageError("--chart draws the answer over time, so it needs a --period.")
        if (chart or output) and "columns" in given:
            raise click.UsageError(f"--{'chart' if chart else 'output'} needs every column, so leave out --columns.")
        warehouse, asked = opened(settings), helper.listings[listing] if listing else helper
        is_cut = output_format == "table" and asked.most_rows
        frame = getattr(warehouse, asked.name)(**({"top": (asked.most_rows or 0) + 1} if is_cut else {}) | given)
        if output_format == "table":
            _show(warehouse, asked, frame, given)
        else:
            print_rows(frame.columns, frame.iter_rows(), output_format)
            if helper.footnote:
                complain("note", helper.footnote)
        if chart and helper.chart:
            save_chart(helper.chart, frame, chart)
        if output:
            is_everyone = not given.keys() & {"where", "cluster", "top"}
            saved = save_messages(warehouse, frame, _selection(helper, given), output, clears_earlier=is_everyone)
            complain("note", f"{counted(saved.written, 'message')} in {output}, {saved.addressed:,} with an address.")
            if saved.removed:
                complain("note", f"removed {counted(saved.removed, 'earlier message')} to users with no finding now.")

    options: list[Decorator] = [
        *_shared_options(helper),
        *(_own_option(helper, each) for each in helper.options),
        *(click.option(f"--{flag}", is_flag=True, help=each.summary) for flag, each in helper.listings.items()),
        *[_CHART_OPTION] * bool(helper.chart),
        *[_MESSAGES_OPTION] * (helper is ADVICE),
        format_option,
    ]
    command = with_warehouse_or_lake(run)
    for option in reversed(options):
        command = option(command)
    text = f"{helper.summary}\n\n{helper.details}\n\n\b\nExample:\n  jobmart {helper.command} {helper.example}"
    return click.command(helper.command, _Command, short_help=helper.summary, help=text)(command)


HELPER_COMMANDS = [job, *map(_command, WITH_COMMANDS)]
