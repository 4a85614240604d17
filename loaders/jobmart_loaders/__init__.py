"""Land scheduler accounting logs in the `raw` schema of a DuckDB database."""

from jobmart_loaders.errors import JobmartError, LoadError
from jobmart_loaders.landing.land import land
from jobmart_loaders.raw.format_version import FORMAT_VERSION, as_stored, check_format, prepare_raw
from jobmart_loaders.raw.ledger import LoadResult
from jobmart_loaders.raw.schema import store_settings
from jobmart_loaders.schedulers.options import LoadOptions
from jobmart_loaders.schedulers.registry import FORMATS
from jobmart_loaders.site_files import HEADERLESS, KINDS
from jobmart_loaders.text.files import Source, find_files, spooled

__all__ = [
    "FORMATS",
    "FORMAT_VERSION",
    "HEADERLESS",
    "KINDS",
    "JobmartError",
    "LoadError",
    "LoadOptions",
    "LoadResult",
    "Source",
    "as_stored",
    "check_format",
    "find_files",
    "land",
    "prepare_raw",
    "spooled",
    "store_settings",
]
