"""Each rule for weighing a run, held to the figures that centres publish for theirs."""

import gzip
from decimal import Decimal

import pytest

from jobmart import IncompleteChargesWarning
from log_lines import SAMPLES, ended, job, lsf, march, sacct
from slurm_samples import held

log = pytest.mark.log
MIXED = "billing=19,cpu=4,mem=30G,node=1,gres/gpu=1"


def units(cluster):
    return [each and round(each, 9) for each in cluster.runs("service_units")]


@log(
    *sacct(*(held(n, 0, 1, MIXED, Partition=rule) for n, rule in enumerate(("sum", "max", "gres", "log", "none"), 1))),
    weights=[
        ",sum,,,2024-01-01,,sum,1,8,0.25",
        ",max,,,2024-01-01,,MAX,1,8,0.25",
        ",gres,,,2024-01-01,,max_plus_gpus,1,8,0.25",
        ",log,,,2024-01-01,,logged,,,,,2",
    ],
)
def test_the_four_rules_and_the_logged_weight_where_no_row_fits(cluster):
    assert units(cluster) == [4 + 7.5 + 8, 8, 7.5 + 8, 2 * 19, 19]


@log(
    *sacct(
        held(1, 0, 24, "cpu=4,mem=32G,node=1", Partition="small"),
        held(2, 0, 5 / 60, "cpu=448,node=4", Partition="spr"),
        held(3, 0, 3, "cpu=680,node=10", Partition="knl", QOS="premium"),
        held(4, 0, 3, "cpu=680,node=10", Partition="knl", QOS="regular"),
        held(5, 0, 0, "cpu=448,node=4", Partition="spr"),
        held(6, 0, 0, "", Partition="spr", State="CANCELLED", Start="None", NodeList="None assigned"),
    ),
    weights=[
        ",small,,,2024-01-01,,max,1,,0.5",
        ",spr,,,2024-01-01,,sum,,,,1,2,900",
        ",knl,,,2024-01-01,,sum,,,,80",
        ",knl,Premium,,2024-01-01,,sum,,,,80,2",
    ],
)
def test_lumi_tacc_and_nersc(cluster):
    assert units(cluster) == [384, 2, 4800, 2400, 2, None]


@log(gzip.decompress((SAMPLES / "slurm/recommended.psv.gz").read_bytes()))
def test_logged_units_of_a_real_cluster_agree_with_sreport(cluster):
    """sreport has 252 for phys and alice, because it counts a suspension and the overlap of a resized job."""
    rows = cluster.rows(
        "fct_usage_daily", "account, user_name, round(sum(service_units) * 3600, 6)", "true group by all"
    )
    assert rows == [
        ("bio", "alice", 3), ("bio", "carol", 10502), ("bio", "dave", 386),
        ("phys", "alice", 226), ("phys", "bob", 3429),
    ]  # fmt: skip
    assert cluster.ask("usage", "service_units", statistics="service_units") == [round(14546 / 3600, 6)]


@pytest.mark.parametrize(
    "core_seconds",
    [
        pytest.param(7200, id="sge", marks=log(job(1, 0, 1, slots=2), weights=[",,,,2024-01-01,,sum,9"])),
        pytest.param(400, id="pbs", marks=log(ended(hosts="n1/0*4"), weights=[",,,,2024-01-01,,max,9"])),
        pytest.param(200, id="lsf", marks=log(lsf(hosts=("n1", "n1")), weights=[",,,,2024-01-01,,sum,9"])),
    ],
)
def test_other_schedulers_are_weighed_alike(cluster, core_seconds):
    assert units(cluster) == [9 * core_seconds / 3600]


@log(
    *sacct(held(1, 22, 4), held(2, 24, 1)),
    weights=[",,,,2024-01-01,2024-03-01,sum,1", ",,,,2024-03-02,,sum,10"],
)
def test_a_run_keeps_the_weights_of_its_start_and_is_spread_over_its_days(cluster):
    assert cluster.days("service_units") == [("2024-03-01", 2), ("2024-03-02", 2 + 10)]
    assert cluster.ask("usage", "service_units", statistics="service_units", attribute="end", start=march(2)) == [14]


@log(
    *sacct(
        held(1, 0, 1, "cpu=1,node=1,gres/gpu=1,gres/gpu:a100=1", QOS="high"),
        held(2, 0, 1, "cpu=1,node=1,gres/gpu=1,gres/gpu:t4=1"),
        held(3, 0, 1, "cpu=1,node=1,gres/gpu=2,gres/gpu:a100=1,gres/gpu:t4=1"),
    ),
    weights=[",,,,2024-01-01,,sum,1,4", ",,high,,2024-01-01,,sum,1,4,,,2", ",,,A100,2024-01-01,,sum,1,30"],
)
def test_a_gpu_type_counts_for_more_than_a_qos_and_a_mix_of_types_is_not_guessed(cluster):
    assert units(cluster) == [31, 5, None]


@log(
    job(1, 0, 2, category="-l h_vmem=8G"),
    job(2, 0, 3),
    job(3, 0, 5, slots=2, category="-l h_vmem=1G,gpu=1"),
    weights=[",,,,2024-01-01,,max,1,8,0.25"],
    rates=[",,2024-01-01,,,,,,0.5"],
)
def test_a_run_that_lacks_what_is_weighed_has_no_units_and_is_not_free(cluster):
    """Job 2 has no memory request, and the GPUs of job 3 are a guess."""
    assert units(cluster) == [4, None, None]
    with pytest.warns(IncompleteChargesWarning) as warned:
        bill = cluster.ask("charges", "service_units amount unpriced_core_hours unpriced_gpu_hours", by=None)
    assert bill == [(4, Decimal(2), 3 + 10, 5)]
    assert f"runs of {cluster.name} are priced by the service unit, but have none" in str(warned[0].message)


@log(
    *sacct(held(1, 0, 2, MIXED, QOS="low"), held(2, 0, 1, "cpu=8,node=2", Partition="wide")),
    rates=[",,2024-01-01,,,,,,0.1", ",wide,2024-01-01,,,,,3"],
)
def test_a_price_for_units_or_nodes_takes_in_the_other_resources(cluster):
    assert cluster.rows("fct_charge_daily", "queue_name, resource, quantity, amount", order="1, 2") == [
        ("wide", "core_hour", 8, 0),
        ("wide", "node_hour", 2, 6),
        (None, "core_hour", 8, 0),
        (None, "gpu_hour", 2, 0),
        (None, "memory_gib_hour", 60, 0),
        (None, "node_hour", 2, 0),
        (None, "service_unit", 38, Decimal("3.8")),
    ]
    assert cluster.ask("charges", "qos service_units amount currency", by="qos") == [
        (None, None, 6, "EUR"),
        ("low", 38, Decimal("3.8"), "EUR"),
    ]
