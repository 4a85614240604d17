"""Time helpers in a process of their own, so that its memory is theirs: python -m benchmarks.asking DB QUESTIONS."""

import json
import sys
import warnings
from functools import partial
from pathlib import Path

import jobmart
from benchmarks.measuring import median_seconds

_SCAN = "select user_name, sum(core_seconds) from fct_job_run group by user_name"

warnings.simplefilter("ignore")
db = Path(sys.argv[1])
warehouse = jobmart.connect(db, config=db.with_name("jobmart.toml"))
scan = median_seconds(partial(warehouse.sql, _SCAN), times=7)
seconds = [median_seconds(partial(getattr(warehouse, name), **given), 3) for name, given in json.loads(sys.argv[2])]
db.with_name("timings.json").write_text(json.dumps([scan, *seconds]))
