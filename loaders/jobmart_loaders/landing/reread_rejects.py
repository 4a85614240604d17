"""Read stored rejects again, for a reader that has since been mended."""

from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa
from duckdb import DuckDBPyConnection

from jobmart_loaders.errors import LoadError, UnreadableError
from jobmart_loaders.landing.cut_lines import replace_cut_records
from jobmart_loaders.landing.parse_ahead import parse_ahead
from jobmart_loaders.landing.storing import RecordStore
from jobmart_loaders.raw.cluster_names import ClusterNames
from jobmart_loaders.raw.ledger import Ledger, Load
from jobmart_loaders.raw.schema import transaction
from jobmart_loaders.schedulers.log_format import Format
from jobmart_loaders.schedulers.registry import FORMATS
from jobmart_loaders.text.lines import LINE_BITS, LineBatch


@dataclass
class Retry:
    tried: int = 0
    still_rejected: int = 0


def retry_rejects(connection: DuckDBPyConnection, load_id: int | None) -> Retry:
    """What can be read now joins the load that it came with, under its own line number."""
    ledger, retry = Ledger(connection), Retry()
    for load in ledger.loads:
        if load.lines_rejected and load_id in (None, load.load_id):
            retry.tried += load.lines_rejected
            try:
                with transaction(connection):
                    _retry_load(connection, ledger, load)
            except UnreadableError as error:
                raise LoadError(load.path, error.cause, error.line_number) from error
            retry.still_rejected += load.lines_rejected
    return retry


def _retry_load(connection: DuckDBPyConnection, ledger: Ledger, load: Load) -> None:
    assert load.scheduler is not None
    log_format = FORMATS[load.scheduler]
    rejects = connection.sql(
        f"""select (cast(load_id as bigint) << {LINE_BITS}) + line_number as place, line, is_json, layout
        from raw.reject where load_id = {load.load_id} order by place"""
    ).to_arrow_table()
    connection.execute("delete from raw.reject where load_id = ?", [load.load_id])
    load.count(-len(rejects), rejected=-len(rejects))
    store = RecordStore(connection, log_format, [ledger.lineage(load)], ClusterNames(connection))
    for parsed in parse_ahead(connection, log_format, _batches(log_format, rejects)):
        store.land(parsed)
    replace_cut_records(store)
    ledger.rewrite(load)


def _batches(log_format: Format, rejects: pa.Table) -> Iterator[LineBatch]:
    for layout in rejects["layout"].unique().to_pylist():
        lines = rejects.filter([each == layout for each in rejects["layout"].to_pylist()]).drop_columns("layout")
        yield LineBatch(lines if layout is None else log_format.regroup_rejects(lines, layout), is_cut=False)
