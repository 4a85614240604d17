"""HPC Pack's exports, written by hand after its documentation."""

import json

from log_lines import DAY, HOUR, T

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


SECRET = "API_KEY=hunter2"
MARCH_15 = 14 * DAY + 4 * HOUR  # 16:00 UTC. The job waits 5 minutes, then holds 8 cores for an hour.
REST = {
    "Id": "412", "Owner": "corp\\ANN", "State": "Finished", "JobTemplate": "Default", "RequeueCount": "0",
    "SubmitTime": "3/15/2024 4:00:00 PM", "StartTime": "3/15/2024 4:05:00 PM", "EndTime": "3/15/2024 5:05:00 PM",
    "UnitType": "Core", "MinCores": "6", "MaxCores": "16", "AllocatedNodes": "cn01,CN02",
    "EnvironmentVariables": SECRET,
}  # fmt: skip


LIVE = {
    "Id": 412, "Template": "Default", "State": 512, "Owner": "CORP\\ann", "UnitType": 0, "Priority": 3, "MinCores": 2,
    "SubmitTime": {"value": f"/Date({(T + MARCH_15) * 1000})/", "DateTime": "Friday"}, "Exclusive": True,
    "StartTime": "2024-03-15T16:05:00", "EndTime": "2024-03-15T17:05:00", "CreateTime": "/Date(-62135596800000)/",
    "RunTime": {"Ticks": HOUR * 10**7}, "AllocatedNodes": ["CN01"], "EnvironmentVariables": {"API_KEY": "hunter2"},
}  # fmt: skip
