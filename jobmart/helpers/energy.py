"""Estimated energy and carbon, with the measured energy beside them."""

import polars as pl

from jobmart.errors import IncompleteEnergyWarning, warn
from jobmart.helpers.declaration import Helper
from jobmart.helpers.selection import Selection
from jobmart.helpers.totals import Weights, summary
from jobmart.store.catalogue import catalogue, measures_of
from jobmart.store.lookups import missing_site_file
from jobmart.store.scan import Scans

_MODEL, _METRICS = catalogue().models["energy"], catalogue().metrics["energy"]
_CAVEATS = {
    "some usage has no row in the power file, and is not in the estimate. See `estimated_share`.": (
        pl.col("estimated_share") < 1 - 1e-9
    ),
    "some GPUs have no gpu_watts, and are not in the estimate. See `gpu_hours_without_watts`.": (
        pl.col("gpu_hours_without_watts") > 0
    ),
    "some of the energy has no co2e_grams_per_kwh, and is not in `co2e_kg`. See `kwh_without_co2e`.": (
        (pl.col("kwh_without_co2e") > 0) & (pl.col("co2e_kg").count() > 0)
    ),
    "some measured runs shared a node, and each was given all that it drew. See `shared_node_kwh`.": (
        pl.col("shared_node_kwh") > 0
    ),
}


def energy(selection: Selection, days: pl.LazyFrame, power: pl.LazyFrame) -> pl.DataFrame:
    """`power` is read only to tell whether there is a power file."""
    frame = summary(selection.rows(days), selection.keys, _METRICS.values(), Weights.of(selection))
    if not frame["measured_kwh"].count() and power.head(1).collect().is_empty():
        raise missing_site_file("power")
    for message, applies in _CAVEATS.items():
        if frame.select(applies.any()).item():
            warn(IncompleteEnergyWarning(message))
    return selection.sorted(frame, "estimated_kwh", "measured_kwh")


def _reads(selection: Selection) -> Scans:
    return {
        "days": selection.summed("energy", measures_of(_METRICS.values()), marts=_MODEL.smallest_first),
        "power": "dim_power",
    }


ENERGY = Helper(
    name="energy",
    summary="Show estimated kWh and CO2e, and measured energy.",
    details="The estimate needs the power file. The measured energy is the scheduler's own, and is never added to it.",
    example="--by department --period fiscal_year",
    groupings=catalogue().groupings("energy"),
    ranked_by=["estimated_kwh"],
    main_columns="estimated_kwh|co2e_kg|cpu_assumed_share|measured_kwh",
    caveat_columns="(estimated|measured|memory_omitted)_share|shared_node_kwh|gpu_hours_without_watts|kwh_without_co2e",
    reads=_reads,
    answer=energy,
)
