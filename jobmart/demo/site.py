"""The demo's capacity, outages, membership and rates."""

import csv
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from jobmart.demo.centre import CLUSTERS, WRITERS, ZONE
from jobmart.demo.workload import Cluster, login_and_group

Rows = Iterator[Sequence[object]]

_GIB_PER_CORE = 4
_MOVER = 8


def write_site_files(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for kind, rows in ROWS.items():
        with (folder / f"{kind}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(rows())


def _capacity() -> Rows:
    yield "cluster", "queue", "start_date", "end_date", "cores", "gpus", "memory_gib"
    for each in CLUSTERS:
        gpus = each.gpu_nodes * each.gpus_per_node
        shares = {None: each.nodes + each.gpu_nodes, "gpu": each.gpu_nodes}
        for queue, nodes in (shares | dict.fromkeys(("short", "batch", "long"), each.nodes)).items():
            if cores := nodes * each.cores_per_node:
                name = queue and _queue(each, queue)
                yield each.name, name, "2024-01-01", None, cores, gpus * (queue in shares), cores * _GIB_PER_CORE


def _outages() -> Rows:
    yield "cluster", "start_time", "end_time", "cores"
    for each in CLUSTERS:
        for window in each.maintenance:
            yield each.name, *(f"{datetime.fromtimestamp(edge, ZONE):%Y-%m-%d %H:%M}" for edge in window), None


def _membership() -> Rows:
    """Windows logins belong to the same people. One of them moves in March, and is then partly on a grant."""
    yield "user", "person", "department", "share", "start_date", "end_date", "group"
    domains = [(domain, each.users) for each in CLUSTERS if (domain := WRITERS[each.dialect].login_domain)]
    for number in range(1, max(each.users for each in CLUSTERS) + 1):
        person, group = login_and_group(number)
        for login in (person, *(f"{domain}\\{person}" for domain, users in domains if number <= users)):
            if number == _MOVER:
                yield login, person, group.title(), 1, None, "2024-03-14", group
                yield login, person, "Chemistry", 0.7, "2024-03-15", None, group
                yield login, person, "Catalysis grant", 0.3, "2024-03-15", None, group
            else:
                yield login, person, group.title(), 1, None, None, group


def _rates() -> Rows:
    yield "cluster", "queue", "start_date", "end_date", "core_hour", "gpu_hour", "memory_gib_hour"
    for each in CLUSTERS:
        memory = "0.002" if WRITERS[each.dialect].is_memory_priced else None
        yield each.name, None, "2024-01-01", "2024-06-30", "0.02", "0.60", memory
        yield each.name, None, "2024-07-01", None, "0.025", "0.75", memory
        yield each.name, _queue(each, "short"), "2024-01-01", None, "0.03", "0.90", memory


def _queue(cluster: Cluster, name: str) -> str:
    return name + WRITERS[cluster.dialect].queue_suffix


ROWS = {"capacity": _capacity, "outages": _outages, "membership": _membership, "rates": _rates}
