"""sacct's output as people save it."""

import pytest

from log_lines import T, sacct
from slurm_samples import WIDTHS, fixed

log = pytest.mark.log
WIDTHS |= {"NodeList": 8}


@log(*fixed({"State": "OUT_OF_ME+", "NodeList": "node-12+"}, {"JobID": 2, "State": "CANCELLED+"}))
def test_a_cut_state_is_known_by_its_start_and_a_cut_host_is_unknown(cluster):
    assert cluster.runs("outcome, core_seconds, host_list") == [
        ("out_of_memory", 200, None),
        ("cancelled", 200, "n1*2"),
    ]


@log(
    ",JobID,UID,State,Submit,Start,End,ElapsedRaw,NCPUS,TotalCPU",
    f"0,1.0,5001.0,COMPLETED,{T}.0,{T + 10}.0,{T + 110}.0,100.0,2.0,",
    f"1,1.0,,COMPLETED,{T + 10}.0,{T + 10}.0,{T + 110}.0,100.0,2.0,00:30",
    f"2,2.0,5001.0,CANCELLED,{T}.0,,{T + 110}.0,0.0,2.0,",
)
def test_ids_that_pandas_made_floats(cluster):
    assert cluster.runs("job_id, user_name, core_seconds, cpu_seconds") == [
        ("1", "5001", 200, 30),
        ("2", "5001", None, None),
    ]


@log(
    *sacct(
        *(
            {"JobID": job, "End": 3610, "Elapsed": "", "ElapsedRaw": f"3{mark}600", "NCPUS": f"1{mark}024"}
            for job, mark in enumerate(",.' \u00a0", 1)
        )
    )
)
def test_thousands_marks_are_read(cluster):
    assert cluster.runs("core_seconds") == [3600 * 1024] * 5
