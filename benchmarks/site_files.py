"""Site files for a large centre that bills 500 PIs in service units."""

from collections.abc import Sequence
from pathlib import Path

_USERS, _PIS, _DEPARTMENTS, _FACULTIES, _REFUNDS = 600, 500, 50, 8, 200


def write_site_files(folder: Path, cluster: str) -> list[str]:
    """One of every kind. Returns their names."""
    files = {
        "capacity": ["cluster,start_date,cores,gpus", f"{cluster},2014-01-01,20480,160"],
        "outages": ["cluster,start_time,end_time", f"{cluster},2024-01-09 08:00,2024-01-09 12:00"],
        "power": ["cluster,start_date,core_watts,gpu_watts", f"{cluster},2014-01-01,10,250"],
        "membership": ["user,department,pi"]
        + [f"user{each:03},department{each % _PIS % _DEPARTMENTS},pi{each % _PIS}" for each in range(1, _USERS + 1)],
        "hierarchy": ["unit,parent"] + [f"department{each},faculty{each % _FACULTIES}" for each in range(_DEPARTMENTS)],
        "weights": ["cluster,start_date,rule,core,gpu,memory_gib", f"{cluster},2014-01-01,max_plus_gpus,1,30,0.25"],
        "rates": ["cluster,start_date,service_unit", f"{cluster},2014-01-01,0.02"],
        "allocations": ["pi,amount,unit,start_date,end_date"]
        + [f"pi{each},200000,service_units,2024-01-01,2024-12-31" for each in range(_PIS)],
        "adjustments": ["date,reason,pi,amount", "2024-01-31,Teaching,pi1,-100"],
    }
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n")
    return list(files)


def write_refunds(folder: Path, cluster: str, job_ids: Sequence[str]) -> str:
    """Returns the file's name."""
    lines = [f"2024-01-31,A fault of ours,{cluster},{each}\n" for each in job_ids[:_REFUNDS]]
    (folder / "adjustments").write_text("date,reason,cluster,job_id\n" + "".join(lines))
    return "adjustments"
