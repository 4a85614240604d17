"""Put site files in force. A new one replaces the last of its kind, and a refused one changes nothing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from jobmart_loaders.errors import LoadError, UnreadableError
from jobmart_loaders.raw.ledger import Ledger, Load, LoadResult
from jobmart_loaders.raw.schema import note_change, reporting_zone, stored_setting, transaction
from jobmart_loaders.schedulers.options import LoadOptions
from jobmart_loaders.site_files import KINDS, Header, is_template, names_a_job, read_site_file
from jobmart_loaders.site_files.table import are_stored, store_rows, stored_rows
from jobmart_loaders.text.files import Source, blamed_on

Vet = Callable[[DuckDBPyConnection, int], None]
"""Given a load whose rows name jobs, raises UnreadableError if they cannot stay."""


@dataclass(frozen=True)
class FoundSiteFile:
    source: Source
    options: LoadOptions
    header: Header
    stamp: str | None


def naming_jobs(files: Sequence[FoundSiteFile]) -> list[FoundSiteFile]:
    """All files of each kind for which one of them names a job."""
    kinds = {file.header.kind.name for file in files if names_a_job(file.source, file.header)}
    return [file for file in files if file.header.kind.name in kinds]


def land_site_files(
    connection: DuckDBPyConnection, ledger: Ledger, files: Sequence[FoundSiteFile], vet: Vet
) -> Iterator[LoadResult | LoadError]:
    for kind in KINDS:
        named = {file.source.name: file for file in files if file.header.kind.name == kind}
        rivals = [name for name, file in named.items() if not is_template(file.source, file.header)]
        for name, file in sorted(named.items(), key=lambda each: each[0] not in rivals):
            try:
                with blamed_on(file.source):
                    in_force = ledger.in_force(kind)
                    if name not in rivals and in_force and in_force.has_records:
                        yield _pass_over(file, in_force, has_rival=bool(rivals))
                    elif name in rivals and (others := [other for other in rivals if other != name]):
                        raise UnreadableError(f"{others[0]} holds {kind} too. Put all the rows in one file.")
                    else:
                        yield _land(connection, ledger, file, vet)
            except LoadError as error:
                stays = f" The {kind} from before stay{'s' * (kind[-1] != 's')} in force."
                yield LoadError(error.path, error.cause + stays * bool(ledger.in_force(kind)), error.line_number)


def _pass_over(template: FoundSiteFile, in_force: Load, *, has_rival: bool) -> LoadResult:
    """One that `jobmart init` left in a folder is no fault. One that was named, or emptied, was meant to replace."""
    source = template.source
    if not has_rival and (not source.is_in_folder or source.name == in_force.path):
        raise UnreadableError(
            "it has no rows, so it replaces nothing. "
            f"To take the last file back, run `jobmart unload --load {in_force.load_id}`.",
            template.header.line_number,
        )
    remark = f"{source.name} has no rows, so it replaces nothing."
    return LoadResult(in_force, template.options, is_unchanged=True, remarks=[remark])


def _land(connection: DuckDBPyConnection, ledger: Ledger, file: FoundSiteFile, vet: Vet) -> LoadResult:
    kind, zone, currency = file.header.kind, file.options.input_timezone, stored_setting(connection, "currency")
    table = read_site_file(
        file.source, file.header, zone or reporting_zone(connection), file.options.date_order, currency
    )
    load = Load(ledger.next_load_id, file.source.name, None, None, zone, file.stamp, None, site_file=kind.name)
    previous = ledger.in_force(kind.name)
    remarks = [f"the column {heading!r} is not read." for heading in file.header.unread]
    if previous and previous.input_timezone == zone and are_stored(connection, kind, previous.load_id, table.rows):
        load.continues_load_id = previous.load_id
        last = ledger.unchanged(load.path, load.file_stamp)
        if last and previous.load_id in (last.load_id, last.continues_load_id):
            return LoadResult(last, file.options, is_unchanged=True)
    with transaction(connection):
        if load.continues_load_id:
            load.count(table.lines, duplicate=len(table.rows) + table.repeats)
        else:
            load.count(table.lines, loaded=len(table.rows), duplicate=table.repeats)
            store_rows(connection, kind, load.load_id, table.rows)
            earlier_id = previous.load_id if previous else 0
            if lost := kind.loss(connection, load.load_id, earlier_id):
                raise UnreadableError(f"it has {lost.what}. {lost.advice}", lost.line_number or file.header.line_number)
            if any(row.values.get("job_id") for row in table.rows):
                vet(connection, load.load_id)
            remarks += kind.remarks(table.rows, stored_rows(connection, earlier_id))
            note_change(connection)
        ledger.write([load])
    ledger.remember(load)
    if previous and previous.path != load.path and not load.continues_load_id:
        remarks.append(f"it replaces {previous.path}.")
    return LoadResult(load, file.options, remarks=remarks)
