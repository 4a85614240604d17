import pytest

from log_lines import HOUR, ended

log = pytest.mark.log


def run(number, hours, hosts, status=0, **values):
    more = " ".join(
        f"{'Resource_List' if name.startswith('asked') else 'resources_used'}.{name.removeprefix('asked_')}={value}"
        for name, value in values.items()
    )
    return ended(0, round(hours * HOUR), hosts=hosts, job=f"{number}.srv", status=status, more=more)


@log(
    run(1, 10, "a/0*8+b/0*8", cput="08:00:00", mem="4gb", asked_mem="16gb", asked_walltime="40:00:00"),
    run(2, 1, "a/0*2", cput="03:00:00", mem="3gb", asked_mem="2gb", asked_walltime="02:00:00"),
    run(3, 2, "a/0*19", status=271, asked_walltime="02:00:00", asked_mem="100gb"),
)
def test_ratios_are_of_sums_over_what_was_measured_and_are_not_capped(cluster):
    cpu = "core_hours cpu_efficiency cpu_measured_share wasted_core_hours doubtful_wasted_core_hours runs_over_cpu"
    assert cluster.ask("efficiency", cpu) == [(200, round(11 / 162, 6), 0.81, 152, 152, 1)]
    memory = "memory_efficiency memory_measured_share wasted_gib_hours runs_over_memory memory_kind"
    assert cluster.ask("efficiency", memory) == [(round(43 / 162, 6), 0.81, 120, 1, "resident")]
    assert cluster.ask("efficiency", "requested_gib_per_core p95_gib_per_core") == [(1, 0.25 + 0.95 * 1.25)]
    wall = "wall_efficiency median_wall_efficiency wall_measured_share timeouts timeout_core_hours idle_runs"
    assert cluster.ask("efficiency", wall) == [(round(11 / 42, 6), 0.375, 0.81, 1, 38, 1)]


@log(run(1, 29 / HOUR, "a/0"), run(2, 30 / HOUR, "a/0"))
def test_what_was_not_measured_is_null(cluster):
    columns = "cpu_efficiency wasted_core_hours runs_over_cpu memory_efficiency wasted_gib_hours idle_runs"
    assert cluster.ask("efficiency", f"{columns} cpu_measured_share short_runs") == [(*[None] * 6, 0, 1)]


@log(
    run(1, 9, "a/0", mem="512mb", asked_mem="1gb"),
    run(2, 1, "a/0", mem="8gb", asked_mem="16gb"),
)
def test_runs_that_use_half_of_their_request_are_told_half_however_the_requests_differ(cluster):
    assert cluster.ask("efficiency", "requested_gib_per_core p95_gib_per_core") == [(2.5, 1.25)]


@log(run(1, 1, "a/0*2", mem="3gb"))
def test_with_no_request_the_peaks_stand_alone(cluster):
    assert cluster.ask("efficiency", "requested_gib_per_core p95_gib_per_core") == [(None, 1.5)]
