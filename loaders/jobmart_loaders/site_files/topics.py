"""What a heading can speak of, judged by its English words."""

import re


def _any_of(words: str) -> re.Pattern[str]:
    """Matches one of the words, alone or run together as in `nodetypes`."""
    return re.compile(rf"(?:{'|'.join(words.split())})(?:name|id|type|list|class|model|code|level)?(?:e?s)?")


REMARK = _any_of("note comment remark description desc reason memo explanation justification")
PAPERWORK = _any_of(
    """detail info ticket reference ref source url link contact email mail phone by approved approver author created
    updated modified changed reviewed currency"""
)
TIME = _any_of(
    """from to until till through since start end begin stop valid validfrom validto validuntil effective expire expiry
    expiration month year fy quarter period term semester weekday weekend day shift peak offpeak active enabled"""
)
WORK = _any_of(
    "qos quality queue partition pool reservation project account acct wckey job application app scope only applies"
)
PEOPLE = _any_of(
    "user login person group department dept pi lab faculty customer client organi[sz]ation org tenant funding"
)
HARDWARE = _any_of(
    "host node machine server rack chassis gpu cpu gres accelerator hardware arch architecture feature constraint"
)
TARIFF = _any_of(
    """tier class priority category type model level service sla plan tariff preemptible spot internal external
    affiliation grant allocation size min max minimum maximum above below over under threshold condition"""
)
PLACE = _any_of("cluster resource")
LIMITS_OF_WORK = _any_of("qos quality queue partition reservation wckey user login group only applies")
PART_OF_JOB = _any_of("task index array attempt step percent percentage fraction part")
MEASURE = _any_of("unit su hour mem memory gb gib license licence multiplier weight")
