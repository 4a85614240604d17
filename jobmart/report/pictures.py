"""A report's charts. Each is None if there is nothing to draw."""

from datetime import date

import polars as pl

from jobmart import charts
from jobmart.report.figures import Figures
from jobmart.report.people import People

_LOW = 150


def usage_in_the_period(figures: Figures) -> charts.Chart | None:
    return _usage(figures, "day" if figures.period.is_month else "month", figures.period.first_day)


def usage_in_the_last_year(figures: Figures) -> charts.Chart | None:
    first_day = figures.period.first_day
    chart = _usage(figures, "month", first_day.replace(year=first_day.year - 1), fewest_periods=3)
    return None if chart is None else chart.properties(height=_LOW)


def usage_beside_the_year_before(figures: Figures) -> charts.Chart | None:
    now, before = (each.ask("usage", period="month") for each in (figures, figures.before))
    if now is None or before is None or not figures.is_comparable:
        return None
    names = [figures.period.name, figures.before.period.name]
    years = [
        frame.select(pl.col("period").dt.offset_by(shift), "core_hours", year=pl.lit(name))
        for frame, shift, name in zip((now, before), ("0y", "1y"), names, strict=True)
    ]
    lines = charts.over_time(pl.concat(years), "core_hours", "year", stacked=False, order=names)
    lines.encoding.x["axis"]["format"] = "%b"
    return lines.properties(height=_LOW)


def utilization(figures: Figures) -> charts.Chart | None:
    frame = figures.ask("utilization", period="day" if figures.period.is_month else "month")
    if frame is None or not frame["utilization"].count():
        return None
    lines = frame.select("period", cores="utilization", GPUs="gpu_utilization")
    data = lines.unpivot(index="period", value_name="utilization").drop_nulls()
    return charts.over_time(data, "utilization", "variable", stacked=False, order=["cores"]).properties(height=_LOW)


def waits(figures: Figures) -> charts.Chart | None:
    frame = figures.ask("waits", by="wait_bucket")
    if frame is None or not frame["runs"].sum():
        return None
    order = figures.warehouse.table("dim_bucket").filter(bucket_set="wait").sort("lowest").collect()
    return charts.ranking(
        frame.drop_nulls("wait_bucket"),
        "wait_bucket",
        "runs",
        order=order["label"].unique(maintain_order=True).to_list(),
    )


def people(of: People) -> charts.Chart | None:
    if of.new is None or of.by_month.is_empty():
        return None
    kind = pl.when(pl.col("person").is_in(of.new)).then(pl.lit("new")).otherwise(pl.lit("returning"))
    counts = of.by_month.group_by("period", kind=kind).agg(people=pl.len())
    return charts.over_time(counts, "people", "kind", order=["returning", "new"]).properties(height=_LOW)


def _usage(figures: Figures, period: str, start: date, fewest_periods: int = 1) -> charts.Chart | None:
    frame = figures.ask("usage", by=figures.part, period=period, start=start)
    if frame is None or frame["period"].n_unique() < fewest_periods:
        return None
    largest_first = [row[figures.part] for row in figures.rows("usage", by=figures.part)]
    return charts.over_time(frame, "core_hours", figures.part, order=largest_first)
