"""HPC Pack's exports, written by hand after its documentation."""

import json

from log_lines import HOUR

CMDLET = {
    "JobHistoryId": 91, "JobId": 412, "RequeueId": 0, "Event": "Finished", "Owner": "CORP\\Ann", "Project": "wing",
    "Template": "Default", "SubmitTime": "3/15/2024 4:00:00 PM", "StartTime": "3/15/2024 4:05:00 PM",
    "EventTime": "3/15/2024 5:05:00 PM", "CpuTime": 3000000, "Runtime": 8 * HOUR * 10**6, "Name": "cfd, v2",
}  # fmt: skip


def table(*rows, separator=","):
    def line(values):
        return separator.join("" if value is None else '"' + str(value).replace('"', '""') + '"' for value in values)

    return "\r\n".join(["#TYPE Some.Class", line(rows[0]), *(line(row.values()) for row in rows)])


def rest(*rows):
    return json.dumps([{"Properties": [{"Name": name, "Value": row[name]} for name in row]} for row in rows])


def rest_xml(row):
    pairs = "".join(f"<Property><Name>{name}</Name><Value>{row[name]}</Value></Property>" for name in row)
    return f'<ArrayOfObject xmlns="http://schemas.example/common"><Object><Properties>{pairs}</Properties></Object></ArrayOfObject>'


def view(runtime=8 * HOUR * 1000, cpu=3000000, name="cfd, v2", kind="Batch"):
    """JobHistoryView as sqlcmd dumps it, with no header and no quotes."""
    return (
        f"91,412,0,{name},Finished,2024-03-15 17:05:00.000,2024-03-15 16:00:00.000,2024-03-15 16:05:00.000,"
        f"CORP\\ann,wing,Default,NULL,0,{cpu},2048,0,0,0,{runtime},300000,Normal,{kind},"
        "1,2,0,0,2,lic1:10,lic2:2,0,0,0,NULL"
    )
