"""An analytical warehouse for cluster job accounting."""

from jobmart.errors import (
    IncompleteChargesWarning,
    IncompleteEnergyWarning,
    MissingSiteFileError,
    MixedSitesWarning,
    ReplayWarning,
    UnknownNameWarning,
)
from jobmart.opening import connect
from jobmart.warehouse import StaleMartsWarning, Warehouse
from jobmart_loaders import JobmartError

__all__ = [
    "IncompleteChargesWarning",
    "IncompleteEnergyWarning",
    "JobmartError",
    "MissingSiteFileError",
    "MixedSitesWarning",
    "ReplayWarning",
    "StaleMartsWarning",
    "UnknownNameWarning",
    "Warehouse",
    "connect",
]
