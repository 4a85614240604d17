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
