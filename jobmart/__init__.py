"""An analytical warehouse for cluster job accounting."""

from jobmart.errors import MissingSiteFileError
from jobmart.helpers.charges import IncompleteChargesWarning
from jobmart.warehouse import StaleMartsWarning, Warehouse, connect
from jobmart_loaders import JobmartError

__all__ = [
    "IncompleteChargesWarning",
    "JobmartError",
    "MissingSiteFileError",
    "StaleMartsWarning",
    "Warehouse",
    "connect",
]
