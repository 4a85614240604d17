"""Input past the stated limits is refused quickly, in a process whose memory and time are capped."""

import gzip
import resource
import subprocess
import sys

import pytest

from jobmart_loaders import LoadError
from log_lines import ended, sge, text
from yarn_samples import app, reply

MIB = 2**20
HISTORY = "JobHistoryId,JobId,RequeueId,Event,Owner,SubmitTime,StartTime,EventTime\n"
# How each starts, and the byte that then goes on for 20 GiB.
ENDLESS = {
    "nul": ("", b"\0", ", line 1: the line is longer than 64 MiB"),
    "newlines": ("", b"\n", ": it starts with 1,000,000 blank lines"),
    "text": ("", b"x", ": the format is not recognised"),
    "sge": (text(sge()), b"x", ", line 2: the line is longer than 64 MiB"),
    "csv": (HISTORY, b"x", ", line 2: the line is longer than 64 MiB"),
    "json-text": (f'{{"apps":{{"app":[{app()},{{"name":"', b"x", ", line 1: no record ends within 64 MiB"),
    "json-space": (f'{{"apps":{{"app":[{app()},', b" ", ", line 1: no record ends within 64 MiB"),
    "json-nesting": (f'{{"apps":{{"app":[{app()},', b"[", ", line 1: the JSON is not valid (it is nested too deeply"),
    "xml-text": ("<apps><app><name>", b"x", ": no record ends within 16 MiB"),
    "xml-tag": ("<apps><app><", b"x", ": no record ends within 16 MiB"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (2048 * MIB,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def test_archives_that_expand_without_end_are_refused(tmp_path):
    (tmp_path / "logs").mkdir()
    blocks = {byte: gzip.compress(byte * 16 * MIB) for byte in {byte for _, byte, _ in ENDLESS.values()}}
    for name, (start, byte, _) in ENDLESS.items():
        (tmp_path / "logs" / name).write_bytes(gzip.compress(start.encode()) + blocks[byte] * 1280)
    command = [sys.executable, "-m", "jobmart", "load", "logs", "--no-build"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, preexec_fn=capped)
    assert done.returncode == 1
    for name, (_, _, message) in ENDLESS.items():
        assert f"logs/{name}{message}" in done.stderr


@pytest.mark.parametrize(
    "content",
    [reply(app()[:-1] + ',"a":' + "[" * 5000 + "]" * 5000 + "}"), "<apps><app>" + "<a>" * 60],
    ids=["json", "xml"],
)
def test_deep_nesting_is_refused(raw, content):
    with pytest.raises(LoadError, match="nested too deeply"):
        raw.load(content)


WIDE = ended(
    hosts="+".join(f"wide{host:05}/{chunk}*16" for host in range(12_000) for chunk in range(8)),
    more="exec_vnode=" + "+".join(f"(wide{host:05}:ncpus=16)" for host in range(12_000) for _ in range(8)),
)


@pytest.mark.log(WIDE)
def test_a_pbs_line_of_megabytes_is_within_the_limits(cluster):
    assert len(WIDE) > 3 * MIB
    assert cluster.runs("nodes, cores") == [(12_000, 12_000 * 8 * 16)]
    assert cluster.rows("fct_job_host", "count(*), min(cores), max(cores)") == [(12_000, 128, 128)]
