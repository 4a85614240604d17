import pytest

from jobmart_loaders import FORMATS
from jobmart_loaders.schedulers.requests import Request

CORES = {"cores": 4, "changes_cores": True}


@pytest.mark.parametrize(
    ("scheduler", "change", "expected"),
    [
        ("slurm", {"memory_mib": 512, "minutes": 26 * 60}, "--mem=512M --time=1-02:00:00"),
        ("slurm", CORES | {"core_form": "ntasks-per-node"}, "--nodes=1 --ntasks-per-node=4 --cpus-per-task=1"),
        ("pbs", CORES | {"core_form": "nodes", "nodes": 2, "memory_mib": 3072}, "-l nodes=2:ppn=4 -l mem=6gb"),
        ("pbs", CORES | {"core_form": "ncpus", "minutes": 26 * 60}, "-l ncpus=4 -l walltime=26:00:00"),
        ("pbs", CORES | {"core_form": "select mpiprocs..."}, "-l select=1:ncpus=4:mpiprocs=4:..."),
        # Of runs that differ, the size of the largest is no advice for the others.
        ("pbs", {"core_form": "select", "is_one_shape": False, "memory_mib": 6144}, "-l select=1:ncpus=...:mem=6gb"),
        ("pbs", CORES | {"core_form": "nodes...", "is_one_shape": False, "nodes": 3}, "-l nodes=NODES:ppn=4:..."),
        ("sge", CORES | {"core_form": "mpi", "minutes": 90}, "-pe mpi 4 -l h_rt=01:30:00"),
        ("lsf", CORES | {"minutes": 90}, "-n 4 -W 01:30"),
        ("lsf", {"memory_mib": 1536, "memory_form": "per_job,GB,", "nodes": 3}, '-R "rusage[mem=4.5]"'),
        ("lsf", {"memory_mib": 2048, "memory_form": "per_host,,host", "nodes": 3}, '-R "rusage[mem=2GB/host]"'),
        ("hpcpack", CORES | {"minutes": 26 * 60 + 15}, "/numcores:4 /runtime:01:02:15"),
        ("htcondor", CORES | {"memory_mib": 6144}, "request_cpus=4 request_memory=6GB"),
        ("htcondor", {"minutes": 90}, "allowed_job_duration=5400"),
        ("yarn", {"minutes": 90}, ""),
    ],
)
def test_a_change_is_put_in_the_schedulers_own_syntax(scheduler, change, expected):
    assert " ".join(FORMATS[scheduler].options_for(Request(**change))) == expected
