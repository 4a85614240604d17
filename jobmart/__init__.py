"""An analytical warehouse for cluster job accounting."""

from jobmart.warehouse import StaleMartsWarning, Warehouse, connect
from jobmart_loaders import JobmartError

__all__ = ["JobmartError", "StaleMartsWarning", "Warehouse", "connect"]
