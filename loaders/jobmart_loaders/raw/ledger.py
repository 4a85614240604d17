"""The ledger of loads: which files were read before, and how far."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields

import pyarrow as pa
from duckdb import DuckDBPyConnection

from jobmart_loaders.raw.schema import next_change_id, one_row
from jobmart_loaders.schedulers.options import LoadOptions


@dataclass
class Load:
    """A row of `raw.load`, whose definition explains the columns."""

    load_id: int
    path: str
    scheduler: str | None
    asked_cluster: str | None
    input_timezone: str | None
    file_stamp: str | None
    opening_digest: str | None
    named_clusters: str | None = None
    lines_read: int = 0
    lines_loaded: int = 0
    lines_duplicate: int = 0
    lines_skipped: int = 0
    lines_rejected: int = 0
    content_digest: str = ""
    whole_digest: str = ""
    whole_bytes: int = 0
    whole_lines: int = 0
    whole_lines_skipped: int = 0
    continues_load_id: int | None = None
    site_file: str | None = None

    @property
    def cluster(self) -> str | None:
        return self.cluster_if_asked(self.asked_cluster)

    def cluster_if_asked(self, asked_cluster: str | None) -> str | None:
        """The cluster that this load's file goes to under that option."""
        return asked_cluster or self.named_clusters or self.scheduler

    @property
    def named_cluster_list(self) -> list[str]:
        return self.named_clusters.split(", ") if self.named_clusters else []

    @property
    def has_records(self) -> bool:
        return self.lines_loaded + self.lines_duplicate > 0

    def count(
        self, lines: int, is_cut: bool = False, *, loaded: int = 0, duplicate: int = 0, rejected: int = 0
    ) -> None:
        """Add lines. Those with no other fate were skipped."""
        skipped = lines - loaded - duplicate - rejected
        self.lines_read += lines
        self.lines_loaded += loaded
        self.lines_duplicate += duplicate
        self.lines_rejected += rejected
        self.lines_skipped += skipped
        self.whole_lines_skipped += 0 if is_cut else skipped


@dataclass
class LoadResult:
    load: Load
    options: LoadOptions
    is_unchanged: bool = False
    """True if the file was not opened. `load` is then the earlier load that read it."""
    rejected_before: int = 0
    """Lines of this file that earlier loads rejected."""
    assumed_zone: str | None = None
    """The zone in which its local times are read, if it has any."""
    remarks: list[str] = field(default_factory=list)


_COLUMNS = [each.name for each in fields(Load)]


class Ledger:
    """Held in memory, so that a folder of unchanged files costs no query for each."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection
        self._by_id: dict[int, Load] = {}
        self._by_path: dict[str, Load] = {}
        self._by_opening: dict[str | None, list[Load]] = defaultdict(list)
        self._by_content: dict[tuple[str | None, str], Load] = {}
        self._in_force: dict[str, Load] = {}
        self.next_load_id = 1
        rows = connection.execute(f"select {', '.join(_COLUMNS)} from raw.load order by load_id")
        for row in rows.fetchall():
            self.remember(Load(*row))
        (last_unloaded,) = one_row(connection, "select coalesce(max(load_id), 0) from raw.unload")
        self.next_load_id = max(self.next_load_id, last_unloaded + 1)

    @property
    def loads(self) -> list[Load]:
        return list(self._by_id.values())

    def write(self, loads: Sequence[Load]) -> None:
        self._connection.register(
            "new_loads", pa.Table.from_pylist([asdict(load) | {"cluster": load.cluster} for load in loads])
        )
        self._connection.execute("insert into raw.load by name select *, now() as loaded_at from new_loads")

    def rewrite(self, load: Load) -> None:
        values = asdict(load) | {"cluster": load.cluster}
        changes = ", ".join(f"{name} = ${name}" for name in values)
        self._connection.execute(f"update raw.load set {changes} where load_id = $load_id", values)

    def remember(self, load: Load) -> None:
        """Take note of a load that has been committed."""
        self._by_id[load.load_id] = self._by_path[load.path] = load
        self.next_load_id = load.load_id + 1
        if load.site_file and not load.continues_load_id:
            self._in_force[load.site_file] = load
        elif load.scheduler and load.has_records:
            self._by_opening[load.opening_digest].append(load)
            self._by_content[load.scheduler, load.content_digest] = load

    def by_id(self, load_id: int) -> Load | None:
        return self._by_id.get(load_id)

    def in_force(self, site_file: str) -> Load | None:
        return self._in_force.get(site_file)

    def change_zone(self, loads: Sequence[Load], zone: str, table: str) -> None:
        load_ids = [load.load_id for load in loads]
        self._connection.execute("update raw.load set input_timezone = ? where load_id in ?", [zone, load_ids])
        self._connection.execute(
            f"""insert into raw.change
            select ?, ?, cluster, job_number, count(*) from raw.{table}
            where load_id in ? and job_number is not null group by cluster, job_number""",
            [next_change_id(self._connection), loads[0].scheduler, load_ids],
        )
        for load in loads:
            load.input_timezone = zone

    def overlapped_by(self, load: Load, table: str) -> list[Load]:
        """The loads that first brought the records which this one repeats."""
        if not load.lines_duplicate or all(each.input_timezone == load.input_timezone for each in self._by_id.values()):
            return []
        owners = self._connection.execute(
            f"select distinct load_id from raw.{table} "
            "where record_id in (select record_id from raw.repeat where load_id = ?)",
            [load.load_id],
        )
        return [self._by_id[load_id] for (load_id,) in owners.fetchall() if load_id in self._by_id]

    def unchanged(self, path: str, file_stamp: str | None) -> Load | None:
        """The last load of this path, if the file has not been touched since."""
        last = self._by_path.get(path)
        return last if last and file_stamp and last.file_stamp == file_stamp else None

    def opening_alike(self, load: Load) -> list[Load]:
        """Earlier loads with records that start with the same line, shortest first."""
        alike = (each for each in self._by_opening[load.opening_digest] if each.scheduler == load.scheduler)
        return sorted(alike, key=lambda each: each.whole_bytes)

    def same_content(self, load: Load) -> Load | None:
        return self._by_content.get((load.scheduler, load.content_digest))

    def lineage(self, load: Load) -> list[Load]:
        """This load and those that it continues, latest first: together they read one file."""
        loads = [load]
        while (earlier := loads[-1].continues_load_id) is not None:
            loads.append(self._by_id[earlier])
        return loads
