"""Refunds of single jobs, and sums of money added to a payer's bill or taken off it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from jobmart_loaders.site_files.checks import each_row
from jobmart_loaders.site_files.declaration import Kind, Row
from jobmart_loaders.site_files.topics import MEASURE, PART_OF_JOB

_PAYERS = ("account", "pi", "department", "user")


def _fault(row: Mapping[str, Any]) -> str | None:
    payers = [name for name in _PAYERS if row[name]]
    if not 1990 <= row["date"].year <= date.today().year + 1:
        return f"its date, {row['date']}, is before 1990 or after next year."
    if row["job_id"] is None:
        if not payers:
            return f"it has an amount but no payer. Fill in one of {', '.join(_PAYERS)}."
        if row["share"] is not None or row["submit_date"]:
            return "share and submit_date belong to a job_id, and it has none."
        return None if row["amount"] == round(row["amount"], 2) else "its amount has more than two decimals."
    if row["amount"] is not None:
        return "it has both a job_id and an amount. A job is refunded at its own price: give a share of it."
    if payers:
        return f"it has both a job_id and a {payers[0]}. A job's refund goes to whoever paid for the job."
    return None if row["cluster"] else "it has a job_id but no cluster."


def _remarks(rows: Sequence[Row], earlier_rows: Sequence[Row]) -> Iterator[str]:
    if added := [row for row in rows if (row.values["amount"] or 0) > 0]:
        total = sum(row.values["amount"] for row in added)
        yield (
            f"amounts above 0, first on line {added[0].line_number}, add {total:,.2f} to the bills. "
            "A refund is written below 0."
        )

    def counted(some: Sequence[Row]) -> Counter[tuple[object, ...]]:
        return Counter(tuple(row.values[name] for name in ("date", "job_id", "reason")) for row in some)

    if gone := (counted(earlier_rows) - counted(rows)).total():
        yield f"it lacks {gone} of the earlier file's rows, which are now undone. Keep all of history in the file."


ADJUSTMENTS = Kind(
    name="adjustments",
    columns={
        "date": "date",
        "reason": "text",
        "cluster": "text",
        "job_id": "text",
        "share": "share",
        "submit_date": "date",
        **dict.fromkeys(_PAYERS, "text"),
        "amount": "total",
    },
    required=frozenset({"date", "reason", "job_id"}),
    stand_ins={"job_id": ("amount",)},
    examples=("2024-03-20,File system outage,north,4711,50%,,,,,,", "2024-03-31,Teaching credit,,,,,,bob,,,-250"),
    checks=(each_row(_fault),),
    remarks=_remarks,
    adds_up=True,
    narrowed_by=(MEASURE, PART_OF_JOB),
)
