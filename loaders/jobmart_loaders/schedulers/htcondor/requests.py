"""A change of request, as commands of a submit file. condor_submit also takes them as arguments."""

from collections.abc import Iterator

from jobmart_loaders.schedulers.requests import Request, size


def options_for(request: Request) -> Iterator[str]:
    if request.changes_cores:
        yield f"request_cpus={request.cores}"
    if request.memory_mib:
        yield f"request_memory={size(request.memory_mib)}B"
    if request.minutes:
        yield f"allowed_job_duration={request.minutes * 60}"
