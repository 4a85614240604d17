"""The kinds of site file, a module for each."""

from jobmart_loaders.site_files.kinds.capacity import CAPACITY
from jobmart_loaders.site_files.kinds.membership import MEMBERSHIP
from jobmart_loaders.site_files.kinds.outages import OUTAGES
from jobmart_loaders.site_files.kinds.rates import RATES

KINDS = {kind.name: kind for kind in (CAPACITY, OUTAGES, MEMBERSHIP, RATES)}
