"""Read a warehouse from Python."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

import duckdb
from duckdb import DuckDBPyConnection

from jobmart.errors import ArgumentError, warn
from jobmart.months import last_day_of, month_of
from jobmart.settings import Settings
from jobmart.store.connections import reading, require_warehouse
from jobmart.store.freshness import marts_are_behind
from jobmart.store.lookups import require_site_file, stored_currency
from jobmart.store.support import SUPPORT_SCHEMA, has_support_schema
from jobmart_loaders import JobmartError

if TYPE_CHECKING:
    import polars as pl

    from jobmart.helpers.declaration import Helper
    from jobmart.helpers.selection import Selection
    from jobmart.store.names import StoredNames

Names = str | Sequence[str] | None
Day = date | str | None
Sizes = float | str | Sequence[float | str] | None
Where = Mapping[str, object] | str | Sequence[str] | None


class Shared(TypedDict, total=False):
    month: date | str | None
    sort: Names
    top: int | None
    columns: Names


class StaleMartsWarning(UserWarning):
    """The answer leaves out records or settings that are loaded but not yet built."""


class Warehouse:
    """Each call opens the file and closes it again, so an idle notebook never blocks a load.

    The helpers share these arguments:

    - `by`: a name or names to group by. An unknown one lists the valid ones.
    - `period`: day, week, month, quarter, year, fiscal_quarter or fiscal_year adds a column with each period's
      first day. None or "all" does not split time.
    - `start`, `end`: days in the reporting zone, both included.
    - `cluster`: a name or a list of names, in any letter case.
    - `where`: conditions on any name that `by` takes or on a run's measures, as in ["queue=gpu", "wall_hours>24"].
      Or a mapping to a value, a list of values or None, as in {"queue": "gpu"}.
    - `month`: such as "2024-03", in place of `start` and `end`.
    - `sort`: columns to order by. Numbers descend and all else ascends, unless a name ends in ":asc" or ":desc".
    - `top`: keep only so many rows, the largest or the first by `sort`. With `by` and `period`, so many of each period.
    - `columns`: keep only these, beside those of `by` and `period`.
    """

    _IF_NOT_BUILT = "Run `jobmart build`."

    def __init__(self, settings: Settings) -> None:
        require_warehouse(settings)
        self._settings = settings

    def __repr__(self) -> str:
        return f"Warehouse({str(self.path)!r})"

    @property
    def path(self) -> Path:
        return self._settings.db

    def job(self, job_id: str | int, cluster: Names = None, *, submitted: Day = None) -> pl.DataFrame:
        """A row for each run of a job, or of all tasks of an array, with its wait, steps, charge and log line.

        If several jobs have had the id, the error lists them. Choose one by `cluster`, or by the day or time at which
        it was `submitted`.
        """
        return self._ask("job", None, None, None, None, cluster, None, {}, typed=str(job_id), submitted=submitted)

    def jobs(
        self,
        start: Day = None,
        end: Day = None,
        cluster: Names = None,
        *,
        where: Where = None,
        **shared: Unpack[Shared],
    ) -> pl.DataFrame:
        """A row for each run that ended on the chosen days, the latest first."""
        return self._ask("jobs", None, None, start, end, cluster, where, shared)

    def usage(
        self,
        by: Names = None,
        period: str | None = None,
        start: Day = None,
        end: Day = None,
        cluster: Names = None,
        *,
        where: Where = None,
        statistics: Names = None,
        attribute: str = "spread",
        **shared: Unpack[Shared],
    ) -> pl.DataFrame:
        """Jobs that ended, and core, GPU and CPU hours, largest first.

        `statistics` names further columns, or "all". A run is spread over its days, unless `attribute` books it
        whole to its "end" day, as UBMoD does, or its "start" day, as qacct does.
        """
        return self._ask(
            "usage", by, period, start, end, cluster, where, shared, statistics=statistics, attribute=attribute
        )

    def utilization(
        self,
        by: Names = None,
        period: str | None = None,
        start: Day = None,
        end: Day = None,
        cluster: Names = None,
        *,
        where: Where = None,
        **shared: Unpack[Shared],
    ) -> pl.DataFrame:
        """Allocated cores and GPUs over capacity, with and without outages. It needs the capacity file."""
        return self._ask("utilization", by, period, start, end, cluster, where, shared)

    def timeline(
        self,
        by: Names = None,
        period: str | None = "hour",
        start: Day = None,
        end: Day = None,
        cluster: Names = None,
        *,
        where: Where = None,
        **shared: Unpack[Shared],
    ) -> pl.DataFrame:
        """Running and queued jobs, cores and GPUs: the exact peak and the mean of each hour, or other period."""
        return self._ask("timeline", by, period, start, end, cluster, where, shared)

    def waits(
        self,
        by: Names = None,
        period: str | None = None,
        start: Day = None,
        end: Day = None,
        cluster: Names = None,
        *,
        where: Where = None,
        percentiles: Sequence[float] = (50, 90, 95, 99),
        first_task_only: bool = False,
        **shared: Unpack[Shared],
    ) -> pl.DataFrame:
        """Percentiles of the wait from submission and from eligibility, expansion factor and bounded slowdown.

        With `first_task_only`, an array counts once, by its first task to start.
        """
        return self._ask(
            "waits",
            by,
            period,
            start,
            end,
            cluster,
            where,
            shared,
            percentiles=percentiles,
            first_task_only=first_task_only,
        )

    def efficiency(
        self,
        by: Names = None,
        period: str | None = None,
        start: Day = None,
        end: Day = None,
        cluster: Names = None,
        *,
        where: Where = None,
        **shared: Unpack[Shared],
    ) -> pl.DataFrame:
        """CPU, memory and wall time used of what was held, the hours wasted, and the share that was measured."""
        return self._ask("efficiency", by, period, start, end, cluster, where, shared)

    def failures(
        self,
        by: Names = None,
        period: str | None = None,
        start: Day = None,
        end: Day = None,
        cluster: Names = None,
        *,
        where: Where = None,
        **shared: Unpack[Shared],
    ) -> pl.DataFrame:
        """Failure rates and lost hours. Hosts are ranked by `suspicion`, which no single user can raise."""
        return self._ask("failures", by, period, start, end, cluster, where, shared)

    def advice(
        self,
        start: Day = None,
        end: Day = None,
        cluster: Names = None,
        *,
        where: Where = None,
        **shared: Unpack[Shared],
    ) -> pl.DataFrame:
        """A row for each user, cluster and finding: what it cost, and the `change` in that scheduler's syntax."""
        return self._ask("advice", None, None, start, end, cluster, where, shared)

    def energy(
        self,
        by: Names = None,
        period: str | None = None,
        start: Day = None,
        end: Day = None,
        cluster: Names = None,
        *,
        where: Where = None,
        **shared: Unpack[Shared],
    ) -> pl.DataFrame:
        """kWh and CO2e as estimated from the power file, and beside them the energy that the scheduler measured."""
        return self._ask("energy", by, period, start, end, cluster, where, shared)

    def coverage(
        self,
        by: Names = "cluster",
        period: str | None = "day",
        start: Day = None,
        end: Day = None,
        cluster: Names = None,
        *,
        where: Where = None,
        all_days: bool = False,
        **shared: Unpack[Shared],
    ) -> pl.DataFrame:
        """The days on which a cluster's logs are missing or thin, or with `all_days` every day."""
        return self._ask("coverage", by, period, start, end, cluster, where, shared, all_days=all_days)

    def charges(
        self,
        by: Names = "department",
        period: str | None = None,
        start: Day = None,
        end: Day = None,
        cluster: Names = None,
        *,
        where: Where = None,
        rates: str | os.PathLike[str] | None = None,
        recover: Decimal | float | str | None = None,
        **shared: Unpack[Shared],
    ) -> pl.DataFrame:
        """What is billed: closed months as frozen, and later changes as corrections. It needs the rates file.

        With `rates`, another rates file, the answer has today's `amount` and the `trial_amount` under that one.
        `recover` scales the rates so that the chosen use brings in that sum. Neither stores anything.
        """
        if rates is None and recover is None:
            return self._ask("charges", by, period, start, end, cluster, where, shared)
        from jobmart.store.pricing import read_rate_card

        currency = self._currency(where)
        card = None if rates is None else read_rate_card(Path(rates), self._settings.date_order, currency)
        return self._ask(
            "price_trial", by, period, start, end, cluster, where, shared, card=card, recover=recover, currency=currency
        )

    def allocations(
        self, as_of: Day = None, period: str | None = None, *, where: Where = None, **shared: Unpack[Shared]
    ) -> pl.DataFrame:
        """Each grant's balance, pace and forecast, or with `period` its burn-down. It needs the allocations file.

        `as_of` is the last day to count, by default the last one logged. Running jobs are not counted until they end.
        `month` stands for its last day.
        """
        if (month := shared.pop("month", None)) is not None:
            if as_of is not None:
                raise ArgumentError("month sets as_of, so it cannot go with it.")
            as_of = last_day_of(month_of(month))
        return self._ask("allocations", None, period, None, None, None, where, shared, as_of=as_of)

    def idle(
        self,
        by: Names = "cluster",
        period: str | None = None,
        start: Day = None,
        end: Day = None,
        cluster: Names = None,
        *,
        where: Where = None,
        **shared: Unpack[Shared],
    ) -> pl.DataFrame:
        """The capacity's core-hours by `state`: busy, down, no_demand, nothing_fits and held_back."""
        return self._ask("idle", by, period, start, end, cluster, where, shared)

    def replay(
        self,
        cluster: Names = None,
        cores: Sizes = None,
        *,
        gpus: Sizes = None,
        queue: str | None = None,
        start: Day = None,
        end: Day = None,
        **shared: Unpack[Shared],
    ) -> pl.DataFrame:
        """Waits, slowdown and utilization: as logged, as replayed at today's size, and at each other size.

        A size is a count, or a share of today's such as "110%". Each of `cores` is tried with each of `gpus`.
        """
        return self._ask("replay", None, None, start, end, cluster, None, shared, queue=queue, cores=cores, gpus=gpus)

    def expected_wait(
        self,
        cluster: Names = None,
        cores: int | str | None = None,
        *,
        queue: str | None = None,
        start: Day = None,
        end: Day = None,
        where: Where = None,
        **shared: Unpack[Shared],
    ) -> pl.DataFrame:
        """The median wait of the last similar runs, a 95% bound, and how often such a bound has held."""
        return self._ask("expected_wait", None, None, start, end, cluster, where, shared, queue=queue, cores=cores)

    def statement_lines(self, month: date | str, by: str = "department") -> pl.DataFrame:
        """The lines of every payer's statement for a month, such as "2024-03". They add up to `charges`."""
        first = month_of(month)
        if not by.strip() or "," in by:
            raise ArgumentError(f"a statement goes to one kind of payer, such as pi, not {by!r}.")
        return self._ask("statement_lines", by, None, first, last_day_of(first), None, None, {})

    def charged_runs(
        self,
        start: Day = None,
        end: Day = None,
        cluster: Names = None,
        *,
        where: Where = None,
        **shared: Unpack[Shared],
    ) -> pl.DataFrame:
        """The runs behind a line of `charges`, by day and resource, each with its log file and line."""
        return self._ask("charged_runs", None, None, start, end, cluster, where, shared)

    def sql(self, query: str, parameters: Sequence[object] | Mapping[str, object] | None = None) -> pl.DataFrame:
        """The rows of a query. Marts need no schema before their name."""
        with self._marts("fct_job_run") as connection:
            _use_marts(connection)
            frame: pl.DataFrame = connection.sql(query, params=parameters).pl()
        return frame

    def tables(self) -> list[str]:
        """The names of the marts."""
        with self._reading() as connection:
            return list(_mart_schemas(connection))

    def table(self, name: str) -> pl.LazyFrame:
        """A mart, read when it is collected. Filters, the choice of columns and limits run in DuckDB."""
        from polars.io.plugins import register_io_source

        from jobmart.store.scans import narrowed

        def scan(connection: DuckDBPyConnection) -> pl.LazyFrame:
            schema = _mart_schemas(connection)[name]
            frame: pl.LazyFrame = connection.sql(f'from {schema}."{name}"').pl(lazy=True)
            return frame

        def read(
            columns: list[str] | None, predicate: pl.Expr | None, rows: int | None, _batch_size: int | None
        ) -> Iterator[pl.DataFrame]:
            with self._reading() as connection:
                whole = narrowed(scan(connection), columns, predicate, rows).collect()
            yield whole  # Only now, so that a reader who stops early leaves no connection open.

        with self._marts(name) as connection:
            return register_io_source(read, schema=scan(connection).collect_schema())

    def _ask(
        self,
        name: str,
        by: Names,
        period: str | None,
        start: Day,
        end: Day,
        cluster: Names,
        where: Where,
        shared: Shared,
        *,
        queue: str | None = None,
        **options: object,
    ) -> pl.DataFrame:
        # Imported here and below, because a load should not wait for polars.
        from jobmart.helpers.registry import HELPERS
        from jobmart.helpers.selection import Selection

        for unknown in shared.keys() - Shared.__annotations__:
            raise TypeError(f"{name}() got an unexpected keyword argument {unknown!r}")
        asked = Selection.of(by, period, start, end, where, **shared)
        if queue is not None:
            if "queue" in asked.where:
                raise ArgumentError("queue is given twice, once in where.")
            asked = replace(asked, where={**asked.where, "queue": [queue]})
        return self._answer(HELPERS[name], asked, cluster, options)

    def _answer(self, helper: Helper, asked: Selection, cluster: Names, options: Mapping[str, object]) -> pl.DataFrame:
        with self._asking(helper, asked, cluster) as (names, selection):
            return helper.laid_out(self._figures(names.connection, helper, selection, options), selection, names)

    @contextmanager
    def _asking(self, helper: Helper, asked: Selection, cluster: Names) -> Iterator[tuple[StoredNames, Selection]]:
        """The open marts, and the selection with its names as they are stored."""
        from polars.exceptions import ColumnNotFoundError

        from jobmart.store.catalogue import catalogue
        from jobmart.store.names import StoredNames

        asked.check(helper.groupings, helper.periods, () if helper.own_mart else catalogue().run_measures)
        try:
            with self._marts("fct_job_run") as connection:
                if helper.site_file:
                    require_site_file(connection, helper.site_file)
                names = StoredNames(connection, helper.own_mart)
                selection = asked.as_stored(names, cluster)
                for unknown_name in names.unknown:
                    warn(unknown_name)
                yield names, selection
        except (duckdb.CatalogException, duckdb.BinderException, ColumnNotFoundError) as error:
            # A mart or a column is missing only if a build stopped half-way or predates an upgrade.
            raise JobmartError(f"the marts of {self.path} are not all built. {self._IF_NOT_BUILT}") from error

    def _figures(
        self, connection: DuckDBPyConnection, helper: Helper, selection: Selection, options: Mapping[str, object]
    ) -> pl.DataFrame:
        from jobmart.store.scans import keep_within, scanning

        keep_within(connection, self._settings.memory_limit)
        with scanning(connection, helper.reads(selection, **options)) as frames:
            return helper.answer(selection, **frames, **options)

    def _reading(self) -> AbstractContextManager[DuckDBPyConnection]:
        return reading(self._settings)

    def _currency(self, where: Where) -> str | None:
        with self._reading() as connection:
            return stored_currency(connection)

    @contextmanager
    def _held(self) -> Iterator[Warehouse]:
        with self._reading():
            yield self

    @contextmanager
    def _marts(self, needed: str) -> Iterator[DuckDBPyConnection]:
        with self._reading() as connection:
            names = _mart_schemas(connection)
            is_behind = marts_are_behind(connection)
            if needed not in names:
                if is_behind or not names:
                    raise JobmartError(f"{self.path} has no {needed} yet. Run `jobmart build`.")
                raise ArgumentError(f"there is no mart {needed!r}. Choose from {', '.join(names)}.")
            if is_behind:
                message = "the marts are behind the loaded records, so figures may be short. Run `jobmart build`."
                warn(StaleMartsWarning(message))
            yield connection


def _mart_schemas(connection: DuckDBPyConnection) -> dict[str, str]:
    query = (
        "select table_name, table_schema from information_schema.tables where table_schema in ('marts', ?) order by 1"
    )
    return dict(connection.execute(query, [SUPPORT_SCHEMA]).fetchall())


def _use_marts(connection: DuckDBPyConnection) -> None:
    schemas = ["marts", *[SUPPORT_SCHEMA] * has_support_schema(connection)]
    connection.execute(f"set search_path = '{','.join(f'warehouse.{each}' for each in schemas)}'")
