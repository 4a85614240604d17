"""What sites must have in common before their days or their money can be added up."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from duckdb import DuckDBPyConnection

from jobmart.store.exports import parquet_rows

ZONE, FISCAL_YEAR, CURRENCY = "reporting zones", "fiscal years", "currencies"
_QUERIES = {
    ZONE: ("dim_date", "select timezone from {}"),
    FISCAL_YEAR: ("dim_date", "select 'from ' || monthname(fiscal_year_start) from {}"),
    CURRENCY: ("fct_charge_daily", "select coalesce(currency, 'unnamed') from {} where amount is not null"),
}

Terms = Mapping[str, str]


def terms_of(connection: DuckDBPyConnection, files: Mapping[str, Sequence[Path]]) -> Terms:
    """A site that has billed nothing has no currency."""
    return {
        term: value
        for term, (mart, query) in _QUERIES.items()
        for (value,) in connection.execute(f"{query.format(parquet_rows(files[mart]))} limit 1").fetchall()
    }


def differences(sites: Mapping[str, Terms]) -> dict[str, str]:
    """A sentence for each term on which the sites differ."""
    values = {term: {site: own[term] for site, own in sites.items() if term in own} for term in _QUERIES}
    return {
        term: f"the sites have different {term} ({', '.join(f'{site}: {value}' for site, value in found.items())})"
        for term, found in values.items()
        if len(set(found.values())) > 1
    }
