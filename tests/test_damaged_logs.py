"""Whatever the damage, a file gives records and rejects that add up, or an error that names it."""

import random

from damage import damaged, small_logs
from jobmart_loaders import LoadError


def test_damage_never_gives_a_traceback(raw, tmp_path):
    chance, outcomes = random.Random(8), []
    for content in list(small_logs(tmp_path).values()) * 4:
        outcomes += raw.land(raw.write(damaged(content, chance)))
    refused = [each for each in outcomes if isinstance(each, LoadError)]
    assert len(refused) < len(outcomes) / 2
    assert all(str(tmp_path) in str(each) for each in refused)
    stored = raw.query("select count(*) from raw.reject")
    assert stored == raw.query("select sum(lines_rejected) from raw.load") != [0]
