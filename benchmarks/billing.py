"""Site files for a large centre that bills 500 PIs in service units."""

from pathlib import Path

PIS = 500
_USERS, _DEPARTMENTS, _FACULTIES, _REFUNDS = 600, 50, 8, 200


def write_billing_files(folder: Path, cluster: str, job_ids: list[str]) -> list[str]:
    """Returns the files' names."""
    files = {
        "membership": ["user,department,pi"]
        + [f"user{each:03},department{each % PIS % _DEPARTMENTS},pi{each % PIS}" for each in range(1, _USERS + 1)],
        "hierarchy": ["unit,parent"] + [f"department{each},faculty{each % _FACULTIES}" for each in range(_DEPARTMENTS)],
        "weights": ["cluster,start_date,rule,core,gpu,memory_gib", f"{cluster},2014-01-01,max_plus_gpus,1,30,0.25"],
        "rates": ["cluster,start_date,service_unit", f"{cluster},2014-01-01,0.02"],
        "allocations": ["pi,amount,unit,start_date,end_date"]
        + [f"pi{each},200000,service_units,2024-01-01,2024-12-31" for each in range(PIS)],
        "adjustments": ["date,reason,cluster,job_id"]
        + [f"2024-01-31,A fault of ours,{cluster},{each}" for each in job_ids[:_REFUNDS]],
    }
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n")
    return list(files)
