"""Views to start from in a BI tool: a fact with its calendar, hierarchy and bucket orders already joined."""

from collections.abc import Iterator, Mapping

from jobmart.sharing.marts import Mart
from jobmart.store.catalogue import catalogue, level_of
from jobmart.store.sql_text import quoted

WIDE_VIEWS = {
    "wide_usage": ("fct_org_usage_daily", "date"),
    "wide_runs": ("fct_run_measure", "end_date"),
    "wide_charges": ("fct_charge_daily", "date"),
    "wide_utilization": ("fct_utilization_daily", "date"),
    "wide_energy": ("fct_energy_daily", "date"),
}
"""Each with its fact, and the day whose calendar it gets."""
_OF_THE_CALENDAR = (
    *("year", "quarter_label", "month_label", "week_label", "month", "month_name", "weekday", "weekday_name"),
    *("fiscal_year_label", "fiscal_quarter_label", "fiscal_month"),
)
_ALSO_IN_HOURS = ("core_seconds", "gpu_seconds", "cpu_seconds")
# Each from a measure of the catalogue, so that any sum of use over a sum of capacity is the helper's ratio.
_OF_UTILIZATION = {
    "core_hours_with_capacity": "compared_core_seconds",
    "capacity_core_hours": "compared_capacity_core_seconds",
    "available_core_hours": "compared_available_core_seconds",
    "gpu_hours_with_capacity": "compared_gpu_seconds",
    "capacity_gpu_hours": "compared_capacity_gpu_seconds",
    "available_gpu_hours": "compared_available_gpu_seconds",
    "core_hours_without_capacity": "core_seconds_without_capacity",
}


def wide_view(name: str, marts: Mapping[str, Mart]) -> tuple[str, dict[str, str | None]]:
    """Its query, and each column's comment."""
    fact, day = WIDE_VIEWS[name]
    own = [column.name for column in marts[fact].columns]
    joins = [f"dim_date as calendar on fact.{day} = calendar.date"]
    joins += ["dim_department as places on fact.department_key = places.department_key"] * ("department_key" in own)
    joins += [
        f"dim_bucket as {each}s on fact.{each}_key = {each}s.bucket_key" for each in own if each.endswith("_bucket")
    ]
    columns = list(_columns(marts[fact], day, marts))
    values = ", ".join(f"{value} as {quoted(column)}" for column, value, _ in columns)
    query = f"select {values} from {fact} as fact " + " ".join(f"left join {each}" for each in joins)
    return query, {column: comment for column, _, comment in columns}


def description_of(name: str, marts: Mapping[str, Mart]) -> str:
    fact, day = WIDE_VIEWS[name]
    return f"{fact} with the calendar of its {day}, and no need of a join. {marts[fact].comment}"


def _columns(fact: Mart, day: str, marts: Mapping[str, Mart]) -> Iterator[tuple[str, str, str | None]]:
    """Each one's name, value and comment."""
    is_utilization = fact.name == catalogue().models["utilization"].mart
    for each in fact.columns:
        if is_utilization and each.name.endswith("_seconds"):
            continue
        if not each.name.endswith("_key") or each.name == "run_key":
            yield each.name, f"fact.{quoted(each.name)}", each.comment
        if each.name in _ALSO_IN_HOURS:
            yield each.name.replace("_seconds", "_hours"), f"fact.{each.name} / 3600", f"{each.name} in hours."
        if each.name.endswith("_bucket"):
            yield f"{each.name}_order", f"{each.name}s.sort_order", f"Sorts {each.name}."
        if each.name == "department_key":
            levels = (level for level in marts["dim_department"].columns if level_of(level.name))
            yield from ((level.name, f"places.{level.name}", level.comment) for level in levels)
    if is_utilization:
        measures = {x.name: x.expr for each in catalogue().metrics["utilization"].values() for x in each.measures}
        for name, measure in _OF_UTILIZATION.items():
            when = "has no capacity" if "without" in name else "has both a capacity and a known use"
            yield name, f"({measures[measure]}) / 3600", f"NULL unless the day {when}."
    calendar = {each.name: each.comment for each in marts["dim_date"].columns}
    yield from ((name, f"calendar.{name}", f"Of its {day}. {calendar[name]}") for name in _OF_THE_CALENDAR)
