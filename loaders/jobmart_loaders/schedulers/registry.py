"""The one list of schedulers."""

from jobmart_loaders.schedulers.hpcpack import HPCPACK
from jobmart_loaders.schedulers.htcondor import HTCONDOR
from jobmart_loaders.schedulers.lsf import LSF
from jobmart_loaders.schedulers.pbs import PBS
from jobmart_loaders.schedulers.sge import SGE
from jobmart_loaders.schedulers.slurm import SLURM
from jobmart_loaders.schedulers.swf import SWF
from jobmart_loaders.schedulers.yarn import YARN

FORMATS = {each.name: each for each in (SGE, PBS, YARN, SLURM, LSF, HPCPACK, HTCONDOR, SWF)}
FETCHERS = {name: each.fetcher for name, each in FORMATS.items() if each.fetcher}
SITE_LAYOUTS = [kind for each in FORMATS.values() for kind in each.site_layouts]
