"""A few of the trials that crashes.py runs by the hundred."""

import random

from crashes import Rig

TRIALS = [
    *(("land", harm) for harm in ("kill", "ctrl-c", "full-disk")),
    *(("build", "kill"), ("publish", "full-disk"), ("close-month", "kill")),
]


def test_the_next_run_ends_as_an_undisturbed_one(tmp_path):
    rig, chance = Rig(tmp_path, ["sge"]), random.Random(8)
    for step, harm in TRIALS:
        rig.recover_once(step, harm, chance)
