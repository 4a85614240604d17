"""sacct's output, written by hand."""

from log_lines import HOUR, MIDNIGHT, T, at, sacct

WIDTHS = {"JobID": 12, "User": 9, "JobName": 10, "State": 10, "Submit": 19, "Start": 19, "End": 19, "NCPUS": 5}


def fixed(*rows):
    """As sacct pads it: to the right, and by bytes."""
    job = {"JobID": 1, "User": "ann", "JobName": "my job", "State": "COMPLETED", "NCPUS": 2, "NodeList": "n1"}
    job |= {"Submit": T, "Start": T + 10, "End": T + 110}
    table = [{name: name for name in WIDTHS}, {name: "-" * width for name, width in WIDTHS.items()}]
    return [
        "".join(str(row[name]).encode().rjust(width).decode() + " " for name, width in WIDTHS.items())
        for row in (*table, *(job | row for row in rows))
    ]


def in_zone(hours, *rows):
    """An export whose local times are this far from UTC."""

    def written(row):
        times = {"Submit": 0, "Start": 10, "End": 110} | {name: row[name] for name in row.keys() & TIMES}
        local = {name: f"{at(time + hours * HOUR):%Y-%m-%dT%H:%M:%S}" for name, time in times.items()}
        return {"Elapsed": ""} | row | local

    return sacct(*map(written, rows))


TIMES = {"Submit", "Start", "End"}


def held(job_id, start, hours, tres="cpu=1,node=1", **more):
    """A row for `sacct`: a job that starts this many hours after the start of 1 March, and holds `tres`."""
    started, seconds = round(MIDNIGHT + start * HOUR), round(hours * HOUR)
    times = {"Submit": started, "Start": started, "End": started + seconds, "Elapsed": "", "ElapsedRaw": seconds}
    return {"JobID": job_id, **times, "AllocTRES": tres} | more
