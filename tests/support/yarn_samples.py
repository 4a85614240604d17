"""YARN's replies, written by hand after its source."""

import json

from log_lines import T

MS = T * 1000
MAP = {"memory-mb": 4915200, "vcores": 2400, "yarn.io/gpu": 600}


def app_id(number):
    return f"application_1709000000000_{number:04}"


def app(number=1, resources=MAP, preempted=None, **fields):
    """As JSON text, because the maps repeat a key. It waits 5 s and runs for 600."""
    values = {
        "id": app_id(number), "user": "ann", "name": "etl, daily", "queue": "root.prod", "state": "FINISHED",
        "finalStatus": "SUCCEEDED", "startedTime": MS, "launchTime": MS + 5000, "finishedTime": MS + 605000,
        "elapsedTime": 605000, "allocatedMB": -1, "allocatedVCores": -1, "runningContainers": -1,
        "memorySeconds": 4915200, "vcoreSeconds": 2400, "preemptedMemorySeconds": 0, "preemptedVcoreSeconds": 0,
    } | fields  # fmt: skip
    maps = "".join(
        f', "{name}": {{' + ",".join(f'"entry": {{"key": "{key}", "value": "{n}"}}' for key, n in entries.items()) + "}"
        for name, entries in (("resourceSecondsMap", resources), ("preemptedResourceSecondsMap", preempted))
        if entries is not None
    )
    return json.dumps({name: value for name, value in values.items() if value is not None})[:-1] + maps + "}"


def reply(*apps):
    return '{"apps":{"app":[' + ",".join(apps) + "]}}"


TOTALS = "4915200 MB-seconds, 2400 vcore-seconds, 600 yarn.io/gpu-seconds"

XML = f"""<?xml version="1.0" encoding="UTF-8" standalone="yes"?><apps><app><id>{app_id(1)}</id><user>ann</user>
<name>etl, daily</name><queue>root.prod</queue><state>FINISHED</state><finalStatus>SUCCEEDED</finalStatus>
<diagnostics>bell \x07 &#27;</diagnostics><startedTime>{MS}</startedTime><launchTime>{MS + 5000}</launchTime>
<finishedTime>{MS + 605000}</finishedTime><vcoreSeconds>2400</vcoreSeconds><resourceSecondsMap>
<entry><key>yarn.io/gpu</key><value>600</value></entry><entry><key>vcores</key><value>2400</value></entry>
</resourceSecondsMap><preemptedResourceSecondsMap/></app></apps>"""
STATUS = f"""24/03/01 12:20:00 INFO client.RMProxy: Connecting to ResourceManager at rm1/10.0.0.1:8032
Application Report :
\tApplication-Id : {app_id(1)}
\tApplication-Name : etl, daily
\tUser : ann
\tQueue : root.prod
\tStart-Time : {MS}
\tFinish-Time : {MS + 605000}
\tProgress : 100%
\tState : FINISHED
\tFinal-State : SUCCEEDED
\tAggregate Resource Allocation : {TOTALS}
\tAggregate Resource Preempted : N/A
\tDiagnostics : it said
\tState : KILLED
\tUnmanaged Application : false"""


def summary(number=1, logged="12:10:05", usage=2400, name="etl\\, daily"):
    return (
        f"2024-03-01 {logged},120 INFO org.apache.hadoop.yarn.server.resourcemanager.RMAppManager$ApplicationSummary: "
        f"appId={app_id(number)},name={name},user=ann, queue=root.prod,state=FINISHED,appMasterHost=N/A,"
        f"startTime={MS},launchTime={MS + 5000},finishTime={MS + 605000},finalStatus=SUCCEEDED,vcoreSeconds={usage},"
        "preemptedResources=<memory:2048\\, vCores:1>,resourceSeconds=" + TOTALS.replace(",", "\\,")
    )


NOISE = "2024-03-01 12:00:00,000 INFO org.apache.hadoop.ipc.Server: Starting", "\tat some.Stack(Trace.java:1)"
