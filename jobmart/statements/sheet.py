"""A statement as a CSV file. Its column `amount` adds up to the total, which has a column of its own."""

import csv
import io

from jobmart.report.cells import csv_cell, without_spare_zeros
from jobmart.statements.contents import Row, Statement, shown_quantity

_COLUMNS = (
    *("month", "payer", "kind", "usage_month", "reason", "job_id", "cluster", "person", "user", "account", "queue"),
    *("qos", "gpu_type", "department", "pi", "resource", "quantity", "rate", "amount", "currency", "total"),
    *("granted", "used", "balance", "start_date", "end_date", "exhausted_on"),
)


def sheet(statement: Statement) -> bytes:
    """With a byte-order mark, without which Excel garbles names with accents."""
    total = {"kind": "total", "total": statement.total, "currency": statement.currency}
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for row in (*map(_line, statement.lines), total, *map(_grant, statement.grants)):
        cells = row | {"month": f"{statement.month:%Y-%m}", "payer": statement.payer}
        writer.writerow(csv_cell(without_spare_zeros(cells.get(name))) for name in _COLUMNS)
    return text.getvalue().encode("utf-8-sig")


def _line(line: Row) -> Row:
    quantity = line["quantity"] and shown_quantity(line, fewest_decimals=6)
    kind = "correction" if line["is_correction"] else line["kind"]
    return line | {"kind": kind, "usage_month": f"{line['usage_month']:%Y-%m}", "quantity": quantity}


def _grant(grant: Row) -> Row:
    return grant | {"kind": "grant", "resource": grant["unit"], "granted": grant["amount"], "amount": None}
