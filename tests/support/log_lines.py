"""Write single log lines by hand, naming only the fields that matter."""

from datetime import date, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

SAMPLES = Path(__file__).parent.parent / "samples"
T = 1709294400  # 2024-03-01 12:00:00 UTC
HOUR = 3600
DAY = 86400
MIDNIGHT = -12 * HOUR  # The start of 1 March, in seconds after T.
GIB = 2**30


def march(day):
    return date(2024, 3, day)


def at(offset):
    return datetime.fromtimestamp(T + offset, ZoneInfo("UTC"))


def sge(job=1, submit=0, start=10, end=110, *, unit=1, tail="0:0", **fields):
    """Times are seconds after T. None is the 0 that Grid Engine writes for unknown."""
    values = {
        "queue": "all.q", "host": "n1", "group": "lab", "owner": "ann", "name": "sim", "failed": 0, "status": 0,
        "wall": 0 if start is None else end - start, "pe": "NONE", "slots": 1, "task": 0, "cpu": 0, "priority": 0,
        "category": "NONE", "pe_task": "NONE", "maxvmem": 0,
    }  # fmt: skip
    assert set(fields) <= set(values)
    times = ":".join(str(0 if time is None else round((T + time) * unit)) for time in (submit, start, end))
    return (
        "{queue}:{host}:{group}:{owner}:{name}:{job}:sge:{priority}:{times}:{failed}:{status}:{wall}:"
        "1.5:2.5:17.000000:18:19:20:21:22:23:24:25.000000:26:27:28:29:30:31:NONE:dept:{pe}:{slots}:{task}:"
        "{cpu}:0.38:0.39:{category}:0.41:{pe_task}:{maxvmem}{tail}"
    ).format(job=job, times=times, tail=tail and f":{tail}", **values | fields)


def job(number, start, end, submit=None, **fields):
    """A Grid Engine job, with times in hours from the start of 1 March. It did not wait, unless `submit` says so."""
    times = (start if submit is None else submit, start, end)
    return sge(number, *(None if hours is None else round(MIDNIGHT + hours * HOUR) for hours in times), **fields)


def pbs(record_type, when, message="", job="1.srv", zone="UTC"):
    return f"{at(when).astimezone(ZoneInfo(zone)):%m/%d/%Y %H:%M:%S};{record_type};{job};{message}"


def _attempt(submit, start, hosts):
    times = f"ctime={T + submit} qtime={T + submit} etime={T + submit} start={0 if start is None else T + start}"
    return f"user=ann group=lab jobname=sim queue=batch {times}" + f" exec_host={hosts}" * bool(hosts)


def started(start=10, *, submit=0, hosts="n1/0", more="", **where):
    return pbs("S", start, f"{_attempt(submit, start, hosts)} {more}", **where)


def ended(start=10, end=110, *, submit=0, hosts="n1/0", status=0, more="", wall="", record_type="E", **where):
    """`wall` is the walltime as written. None leaves out all usage."""
    usage = "" if wall is None else f" resources_used.walltime={wall or end - start}"
    message = f"{_attempt(submit, start, hosts)} {more}".strip() + f" end={T + end} Exit_status={status}{usage}"
    return pbs(record_type, end, message, **where)


TAIL_5 = ' "" "" ""'
TAIL_7 = TAIL_5 + ' "gold" 0 "" {reason} "" -1 "/fair" "" "" "" -1 "" "" 1040  "" 0 "" "" 1 1032 "0"'
TAIL_9 = TAIL_7 + ' 1 n1 13 0 1 2 0 3600 0 512 "{request}" "" -1 "" -1 0 "" 0 0 "" 95 "/cwd" 1 "7" 1 ""'
TAIL_10 = TAIL_9 + ' 0.000000 0.00 0.00 0.00 0.00 1 "n1" -1 {ranges} 0 0'


def lsf(job=1, submit=0, start=10, end=110, hosts=("n1",), tail=TAIL_10, **fields):
    values = {"status": 64, "exit": 0, "reason": 0, "index": 0, "request": "", "ranges": "0", "name": "sim"} | fields
    return (
        f'"JOB_FINISH" "10.1" {T + end} {job} 501 0 4 {T + submit} 0 0 {0 if start is None else T + start} '
        f'"ann" "normal" "{values["request"]}" "" "" "login" "C:\\dir" "" "" "" "1.1" 2 "a" "b" {len(hosts)} '
        + "".join(f'"{host}" ' for host in hosts)
        + '{status} 60.0 "{name}" "run ""x y"" ; 3" 7.5 2.5'.format(**values)
        + " -1" * 17
        + ' "" "proj" {exit} 4 "" "" {index} 2048 -1'.format(**values)
        + tail.format(**values)
    )


JOB = {
    "JobID": 1, "User": "ann", "State": "COMPLETED", "Submit": 0, "Start": 10, "End": 110, "Elapsed": None,
    "NCPUS": 2, "NodeList": "n1",
}  # fmt: skip


def sacct(*rows, delimiter="|"):
    """A header and rows. Whole numbers in the time columns are seconds after T."""
    names = list(dict.fromkeys([*JOB, *(name for row in rows for name in row)]))

    def line(given):
        row = JOB | given
        if row["Elapsed"] is None:
            row["Elapsed"] = "{:02}:{:02}".format(*divmod(row["End"] - row["Start"], 60))
        times = {name: T + row[name] for name in ("Submit", "Start", "End") if isinstance(row[name], int)}
        return delimiter.join(str((row | times).get(name, "")) for name in names)

    return [delimiter.join(names), *map(line, rows)]


def text(*lines):
    return "".join(f"{line}\n" for line in lines)


def swf_header(cores=None, start=T):
    return f"; Version: 2.2\n; UnixStartTime: {start}" + f"\n; MaxProcs: {cores}" * bool(cores)


def swf(job=1, submit=0, wait=10, run=100, cores=2, **fields):
    values = {"cpu": -1, "memory": -1, "asked": -1, "limit": -1, "asked_memory": -1, "status": 1, "user": 7}
    values |= {"group": 3, "program": -1, "queue": -1, "partition": -1, "follows": -1, "think": -1}
    assert set(fields) <= set(values)
    return " ".join(map(str, (job, submit, wait, run, cores, *(values | fields).values())))
