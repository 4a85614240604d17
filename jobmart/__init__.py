"""An analytical warehouse for cluster job accounting."""

from jobmart.helpers.charges import IncompleteChargesWarning
from jobmart.helpers.selection import MissingSiteFileError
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
