"""The charts of the report and the notebooks. Each takes a helper's DataFrame and returns an Altair chart."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import Any

import altair as alt
import polars as pl
import vl_convert

from jobmart.report.printable import printable

COLOURS = ("#2b6cb0", "#6fb3dc", "#e39a3b", "#3d9a80", "#b8507d", "#7a68b8", "#d5c04c", "#8c6248")
_OTHER, _OTHER_COLOUR, _UNKNOWN = "all others", "#b4bcc6", "unknown"
_INK = "#4a5563"
_WIDTH, _HEIGHT = 640, 200
_DAY_MS = 86_400_000
_WORDS = {"gpu": "GPU", "gpus": "GPUs", "cpu": "CPU", "gib": "GiB", "kb": "KB"}

Chart = alt.Chart | alt.LayerChart


def over_time(
    frame: pl.DataFrame, value: str, by: str | None = None, *, stacked: bool = True, order: Sequence[str] = ()
) -> alt.Chart:
    """`value` for each `period`: stacked bars for amounts that add up, or else lines.

    Past the largest few of `by`, bars share a colour. With the same `order` of names, two charts use the same colours.
    """
    frame, colour = _coloured(frame.drop_nulls("period"), by, value, order, keep_all=not stacked)
    # A browser would show an instant in its own zone, so the clock time is passed as if it were UTC.
    clock = pl.col("period") if frame.schema["period"] == pl.Date else pl.col("period").dt.replace_time_zone(None)
    total = pl.col(value).sum() if stacked else pl.col(value).max()
    data = (
        frame.group_by("series", "rank", at=clock.dt.epoch("ms"))
        .agg(value=pl.when(pl.col(value).count() > 0).then(total))
        .sort("rank", "at")
    )
    times = data["at"].unique().sort().to_list()
    step = min((later - earlier for earlier, later in pairwise(times)), default=_DAY_MS)
    axis = alt.Axis(
        grid=False,
        format="%b %Y" if step >= 28 * _DAY_MS else "%-d %b" if step >= _DAY_MS else "%-d %b %H:%M",
        values=times[:: ceil(len(times) / 13) or 1],
        labelOverlap="parity",
        labelSeparation=8,
    )
    x = alt.X("at:T", title=None, scale=alt.Scale(type="utc"), axis=axis)
    if not stacked:
        lines: alt.Chart = _chart(data).mark_line(strokeWidth=1.8, point=len(times) < 13)
        return lines.encode(x=x, y=_axis(alt.Y, value), color=colour)
    top = pl.col("value").fill_null(0).cum_sum().over("at")
    edges = {"at": pl.col("at") - 0.41 * step, "to": pl.col("at") + 0.41 * step}
    bars: alt.Chart = _chart(data.with_columns(**edges, top=top, value=top - pl.col("value").fill_null(0))).mark_rect()
    return bars.encode(x=x, x2="to:T", y=_axis(alt.Y, value), y2="top:Q", color=colour)


def ranking(frame: pl.DataFrame, name: str, value: str, *, top: int = 10, order: Sequence[str] = ()) -> alt.Chart:
    """Bars for the largest rows, or for those of `order` in that order."""
    data = frame.select(name=_label(name), value=pl.col(value).cast(pl.Float64)).drop_nulls("value")
    data = data if order else data.sort("value", descending=True).head(top)
    bars: alt.Chart = _chart(data).mark_bar(color=COLOURS[0]).properties(height=alt.Step(20))
    return bars.encode(y=alt.Y("name:N", title=None, sort=_labels(order) or None), x=_axis(alt.X, value))


def heatmap(
    frame: pl.DataFrame, x: str, y: str, value: str, *, x_order: Sequence[str] = (), y_order: Sequence[str] = ()
) -> alt.Chart:
    data = frame.select(x=_label(x), y=_label(y), value=pl.col(value).cast(pl.Float64)).drop_nulls("value")
    cells: alt.Chart = _chart(data).mark_rect(stroke="white").properties(height=alt.Step(22))
    return cells.encode(
        x=alt.X(
            "x:O", title=title_of(x), sort=_labels(x_order) or None, axis=alt.Axis(labelAngle=0, labelOverlap=True)
        ),
        y=alt.Y("y:O", title=None, sort=_labels(y_order) or None),
        color=alt.Color(
            "value:Q", title=title_of(value), scale=alt.Scale(scheme="blues"), legend=alt.Legend(format=_format(value))
        ),
    )


def scatter(frame: pl.DataFrame, x: str, y: str, name: str) -> alt.Chart:
    """A point for each `name`."""
    data = frame.select(name=_label(name), x=pl.col(x).cast(pl.Float64), value=pl.col(y).cast(pl.Float64)).drop_nulls()
    points: alt.Chart = _chart(data).mark_circle(color=COLOURS[0], size=50, opacity=0.7)
    return points.encode(x=_axis(alt.X, x, "x"), y=_axis(alt.Y, y), tooltip="name:N")


def burn_down(frame: pl.DataFrame, *, top: int = 8) -> alt.Chart:
    """From `allocations` by period: the share left of the grants that have least, each beside its even spending."""
    holder = pl.coalesce("account", "pi", "department").map_elements(printable, return_dtype=pl.String)
    name = pl.format("{} ({}, to {})", holder, pl.col("unit").str.replace("_", " "), "end_date")
    rows = frame.filter(pl.col("amount") > 0).drop_nulls("balance").with_columns(grant=name)
    has_namesake = pl.col("line_number").n_unique().over("grant") > 1
    rows = rows.with_columns(
        grant=pl.when(has_namesake).then(pl.format("{}, line {}", "grant", "line_number")).otherwise("grant"),
        share=pl.col("balance") / pl.col("amount"),
    )
    lowest = rows.group_by("grant").agg(pl.col("share").sort_by("as_of").last()).sort("share", "grant").head(top)
    rows = rows.join(lowest, on="grant", how="semi")
    whole = rows.unique("grant").select("grant", at=pl.col("start_date").dt.epoch("ms"), value=1.0)
    midnight = {column: pl.col(column).dt.epoch("ms") + _DAY_MS for column in ("as_of", "end_date")}
    spent = pl.concat([whole, rows.select("grant", at=midnight["as_of"], value="share")])
    even = pl.concat([whole, rows.unique("grant").select("grant", at=midnight["end_date"], value=0.0)])
    data = pl.concat([spent.with_columns(is_even=False), even.with_columns(is_even=True)]).sort("grant", "at")
    palette = alt.Scale(domain=lowest["grant"].to_list(), range=list(COLOURS[::2] + COLOURS[1::2]))
    legend = alt.Legend(title=None, columns=2, labelLimit=300, symbolType="stroke", symbolStrokeWidth=3)
    lines: alt.Chart = (
        _chart(data)
        .mark_line(strokeWidth=1.8)
        .encode(
            x=alt.X(
                "at:T",
                title=None,
                scale=alt.Scale(type="utc"),
                axis=alt.Axis(grid=False, format="%-d %b %Y", tickCount=6),
            ),
            y=alt.Y(
                "value:Q", title="Left of the grant (dashed: at an even pace)", axis=alt.Axis(format="%", tickCount=5)
            ),
            color=alt.Color("grant:N", scale=palette, legend=legend),
            strokeDash=alt.StrokeDash(
                "is_even:N", legend=None, scale=alt.Scale(domain=[False, True], range=[[1, 0], [2, 4]])
            ),
        )
    )
    return lines.properties(height=260)


def scenarios(frame: pl.DataFrame) -> alt.Chart:
    """From `replay`: the mean wait of each size, under that of the log."""
    names = [
        f"{row['scenario'].capitalize()}, {row['cores']:,} cores"
        + ("" if row["gpus"] is None else f", {row['gpus']:,g} GPUs")
        + f" (without {row['too_wide_runs'] or 0:,} too wide)" * bool(row["too_wide_runs"])
        for row in frame.iter_rows(named=True)
    ]
    data = frame.select("scenario", name=pl.Series(names, dtype=pl.String), value=pl.col("mean_wait_seconds") / 3600)
    bars: alt.Chart = _chart(data.drop_nulls()).mark_bar().properties(height=alt.Step(22))
    palette = alt.Scale(domain=["logged", "replayed"], range=[_OTHER_COLOUR, COLOURS[0]])
    return bars.encode(
        y=alt.Y("name:N", title=None, sort=names or None, axis=alt.Axis(labelLimit=400)),
        x=_axis(alt.X, "mean_wait_hours"),
        color=alt.Color("scenario:N", scale=palette, legend=None),
    )


def svg(chart: Chart) -> str:
    """Drawn in this process, with no browser and no network."""
    return str(vl_convert.vegalite_to_svg(chart.to_dict(validate=False), allowed_base_urls=[]))


def title_of(column: str) -> str:
    title = " ".join(_WORDS.get(word, word) for word in column.split("_"))
    return title[0].upper() + title[1:]


def _chart(data: pl.DataFrame) -> Any:
    rows = data.with_columns(pl.col(pl.Float64).fill_nan(None)).to_dicts()
    return (
        alt.Chart(alt.InlineData(values=rows), width=_WIDTH, height=_HEIGHT)
        .configure(font="Helvetica, Arial, sans-serif", background="white")
        .configure_view(stroke=None)
        .configure_axis(
            labelColor=_INK, titleColor=_INK, titleFontWeight="normal", labelFontSize=11, titleFontSize=11,
            gridColor="#e6e9ed", domainColor="#c3cad3", tickColor="#c3cad3", labelLimit=180,
        )
        .configure_legend(orient="bottom", labelColor=_INK, titleColor=_INK, labelFontSize=11, symbolType="square")
    )  # fmt: skip


def _label(column: str) -> pl.Expr:
    return pl.col(column).cast(pl.String).fill_null(_UNKNOWN).map_elements(printable, return_dtype=pl.String)


def _labels(names: Sequence[str | None]) -> list[str]:
    return [_UNKNOWN if name is None else printable(str(name)) for name in names]


def _format(column: str) -> str:
    return ".2~%" if column.endswith(("utilization", "efficiency", "_rate", "_share")) else ",~r"


def _axis(channel: Any, column: str, field: str = "value") -> Any:
    return channel(f"{field}:Q", title=title_of(column), axis=alt.Axis(format=_format(column), tickCount=5))


def _coloured(
    frame: pl.DataFrame, by: str | None, value: str, order: Sequence[str], *, keep_all: bool
) -> tuple[pl.DataFrame, Any]:
    """Adds `series` and its `rank`."""
    frame = frame.with_columns(pl.col(value).cast(pl.Float64), series=_label(by) if by else pl.lit(""))
    by_size = frame.group_by("series").agg(pl.col(value).sum()).sort(value, "series", descending=True)["series"]
    names = [name for name in dict.fromkeys([*_labels(order), *by_size]) if name in by_size]
    shown = names if keep_all or len(names) <= len(COLOURS) else names[: len(COLOURS) - 1]
    palette = COLOURS[::2] + COLOURS[1::2] if keep_all else COLOURS  # Thin lines need neighbours that differ more.
    colours = {name: palette[at % len(palette)] for at, name in enumerate(shown)}
    colours |= {_OTHER: _OTHER_COLOUR} if len(shown) < len(by_size) else {}
    series = pl.when(pl.col("series").is_in(shown)).then("series").otherwise(pl.lit(_OTHER))
    ranks = {name: at for at, name in enumerate(colours)}
    colour = alt.Color(
        "series:N",
        scale=alt.Scale(domain=list(colours), range=list(colours.values())),
        legend=alt.Legend(title=None, symbolStrokeWidth=6 if keep_all else 0, symbolSize=30 if keep_all else 100)
        if by
        else None,
    )
    return frame.with_columns(series=series, rank=series.replace_strict(ranks, return_dtype=pl.Int32)), colour
