"""sacct's columns: those that raw gives a place of their own, and what their values can look like."""

import re

from jobmart_loaders.errors import UnreadableError

EXPORT_ENVIRONMENT = {"TZ": "UTC", "SLURM_TIME_FORMAT": "%s", "SLURM_BITSTR_LEN": "0"}
_ENDED = ("--state", "BF,CA,CD,DL,F,NF,OOM,PR,RQ,RS,RV,TO")
EXPORT_OPTIONS = (
    *("--allusers", "--duplicates", "--parsable2", "--noconvert", *_ENDED, "--format"),
    "JobID,JobIDRaw,Cluster,Partition,QOS,Account,Group,GID,User,UID,Submit,Eligible,Start,End,ElapsedRaw,Suspended,"
    "Timelimit,State,ExitCode,NNodes,NCPUS,NTasks,ReqCPUS,ReqMem,ReqTRES,AllocTRES,TotalCPU,UserCPU,SystemCPU,MaxRSS,"
    "TRESUsageInTot,ConsumedEnergyRaw,NodeList,JobName",
)
# A window of time hides the steps that ended before it, so it only picks the jobs, which are then asked for by id.
EXPORT_COMMAND = f"""\
sacct --starttime 2026-01-01 --endtime 2026-01-02 {" ".join(_ENDED)} \\
  --allusers --duplicates --allocations --noheader --format JobIDRaw%20 | xargs -r -n 1000 | tr ' ' , |
  {" ".join(f"{name}={value}" for name, value in EXPORT_ENVIRONMENT.items())} xargs -I IDS sacct --jobs IDS \\
  {" ".join(EXPORT_OPTIONS[:-2])} \\
  {" ".join(EXPORT_OPTIONS[-2:])}"""
EXPORT_ADVICE = f"Run `jobmart fetch slurm`, or export with:\n{EXPORT_COMMAND}"

STORED = (
    *("jobid", "jobidraw", "partition", "qos", "account", "group", "gid", "user", "uid", "submit", "eligible", "start"),
    *("end", "elapsed", "elapsedraw", "suspended", "timelimit", "timelimitraw", "state", "exitcode", "nnodes"),
    *("allocnodes", "ncpus", "alloccpus", "ntasks", "reqcpus", "reqmem", "reqgres", "allocgres", "reqtres"),
    *("alloctres", "totalcpu", "usercpu", "systemcpu", "maxrss", "tresusageintot", "consumedenergyraw", "nodelist"),
    "jobname",
)
# These pass delimiters and newlines through unescaped.
FREE_TEXT = {
    *("jobname", "comment", "admincomment", "systemcomment", "constraints", "submitline", "workdir", "extra"),
    *("stdin", "stdout", "stderr", "container"),
}

JOB_ID = r"\d{1,18}(_(\d{1,18}|\[[^\]]*\]?)|\+\d{1,9})?(\.[\w+]+)?"
TIME = r"|Unknown|None|\d{1,11}(\.0)?|\d{4}-(0[1-9]|1[012])-[0-3]\d[T ][012]\d:[0-5]\d:[0-6]\d(Z|[+-]\d\d:?\d\d)?"
DURATION = r"|(\d+-)?(\d+:)?\d+:\d\d(\.\d+)?|INVALID|UNLIMITED|Partition_Limit"
# 1.024 and 1,024 are a thousand and 24, since counts are whole. 4.000 could as well be four.
_MARKS = ", '\u00a0\u202f\u2019"
_THOUSANDS = r"[1-9]\d{0,2}(([" + _MARKS + r"]\d{3})+|(\.\d{3}){2,}|\.([1-9]\d\d|\d[1-9]\d|\d\d[1-9]))"
COUNT = r"|-?\d{1,18}(\.0{1,2}|(\.\d{1,2})?[KMGTP])?|" + _THOUSANDS
_AMOUNT = r"|-?\d{1,18}(\.\d+)?[KMGTP]?"
STATE = r"|[A-Z_]+( by -?\d+|[ by\d]*\+)?(,[A-Z_]+)*"
TRES_LISTS = ("reqtres", "alloctres", "tresusageintot")
PATTERNS = {
    **dict.fromkeys(("jobid", "jobidraw"), JOB_ID),
    **dict.fromkeys(("submit", "eligible", "start", "end"), TIME),
    **dict.fromkeys(("elapsed", "timelimit", "totalcpu", "usercpu", "systemcpu", "cputime"), DURATION),
    **dict.fromkeys(("reserved", "planned", "avecpu", "mincpu"), DURATION),
    **dict.fromkeys(("ncpus", "alloccpus", "reqcpus", "nnodes", "allocnodes", "ntasks", "uid", "gid"), _AMOUNT),
    **dict.fromkeys(("elapsedraw", "cputimeraw", "consumedenergy", "consumedenergyraw", "priority", "maxrss"), _AMOUNT),
    **dict.fromkeys(("associd", "dbindex", "wckeyid", "maxdiskread", "maxpages", "maxvmsize"), _AMOUNT),
    **dict.fromkeys(("exitcode", "derivedexitcode"), r"|-?\d+:\d+"),
    **dict.fromkeys(TRES_LISTS, r"|[\w/:.-]+=\S*"),
    "layout": r"|Unknown|Cyclic|Block|Arbitrary|Plane|[BC][BCF]\w+",
    "suspended": DURATION.lstrip("|"),  # Never blank, which tells it from the free text on both its sides.
    "state": STATE,
}
KNOWN = {*STORED, *FREE_TEXT, *PATTERNS, "cluster"}
_NEEDED = (
    *(("JobID", "JobIDRaw"), ("User", "UID"), ("State",), ("Submit",), ("Start",), ("End",)),
    ("NCPUS", "AllocCPUS", "AllocTRES"),
)

_A = "jobid,jobidraw,cluster,partition,account,group,gid,user,uid,submit,eligible,start,end,elapsed,exitcode,state,"
_A += "nnodes,ncpus,reqcpus,reqmem,reqgres,reqtres,timelimit,nodelist,jobname"
_C = _A.replace("reqgres,reqtres", "reqtres,alloctres")
XDMOD_LAYOUTS = {
    "xdmod-6.5": _A,
    "xdmod-9.0": _A.replace("reqtres", "reqtres,alloctres"),
    "xdmod-9.5": _C,
    "xdmod-10": _C.replace("partition", "partition,qos"),
}


def fits(name: str, value: str) -> bool:
    return re.fullmatch(PATTERNS[name], value) is not None if name in PATTERNS else "\n" not in value


def require_enough(names: tuple[str, ...], line_number: int | None = None) -> None:
    missing = [choices[0] for choices in _NEEDED if not any(name.lower() in names for name in choices)]
    if missing:
        raise UnreadableError(
            f"this sacct output has too few columns to account for: it lacks {', '.join(missing)}. {EXPORT_ADVICE}",
            line_number,
        )
