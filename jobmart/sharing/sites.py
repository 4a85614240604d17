"""What a site's export needs in order to share a folder with those of others."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import duckdb
import xxhash
from duckdb import DuckDBPyConnection

from jobmart.sharing.marks import Share
from jobmart.sharing.marts import Column, Disguise, Mart
from jobmart.store.exports import Export, exports_in, parquet_rows
from jobmart.store.site_terms import differences, terms_of
from jobmart_loaders import JobmartError
from jobmart_loaders.raw.schema import KNOWN_LOADS


def with_keys_of(site: str, disguise: Disguise) -> Disguise:
    """Keys are hashes of names, so two sites' `ann` would share one. The unknown member's stays negative."""
    mask = xxhash.xxh3_64_intdigest(site.encode()) >> 16

    def value(column: Column) -> str:
        is_key = column.share in (Share.KEY, Share.SHORT_KEY) or column.name.endswith("bucket_key")
        return f"xor({disguise(column)}, {mask})" if is_key and column.type == "BIGINT" else disguise(column)

    return value


def check_neighbours(connection: DuckDBPyConnection, marts: Sequence[Mart], export: Export) -> None:
    """Readers add up all files of a mart, so none may be there twice."""
    if export.site and (taken := [each.mart for mart in marts for each in mart.columns if each.name.lower() == "site"]):
        raise JobmartError(f"{taken[0]} has a column `site`, which a lake needs for the site's name. Rename it.")
    for other in exports_in(export.folder):
        if (other.site is None) != (export.site is None):
            raise JobmartError(
                f"{export.folder} holds the exports of sites. Give --site, or name another folder."
                if other.site
                else f"{export.folder} holds an export with no site. Give the lake a folder of its own."
            )
        if other != export and _shares_loads(connection, other):
            raise JobmartError(
                f"this warehouse is already in {export.folder} as site {other.site}, and would count twice. "
                f"Keep that name, or delete its folders `site={other.site}` and {other.home}."
            )


def _shares_loads(connection: DuckDBPyConnection, other: Export) -> bool:
    loads = parquet_rows([other.place("fct_load") / "data_0.parquet"])
    try:
        return bool(connection.execute(f"from {loads} semi join ({KNOWN_LOADS}) using (load_id, loaded_at)").fetchone())
    except duckdb.IOException:  # A site need not be able to read the files of another.
        return False


def lake_differences(connection: DuckDBPyConnection, folder: Path) -> list[str]:
    """A sentence for each way in which the sites' figures cannot be added up."""
    terms = {}
    for each in exports_in(folder):
        with suppress(JobmartError, OSError, duckdb.IOException):  # It is being written, or is not ours to read.
            terms[str(each.site)] = terms_of(connection, each.finished_files())
    return list(differences(terms).values())
