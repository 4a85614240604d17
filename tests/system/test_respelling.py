"""After format 2, a name that format 1 stored with a control code is one name in every mart and closed month."""

from datetime import date

import duckdb
import pytest

from harness import ROOT, dbt, query
from in_process import run
from log_lines import job, text
from stored_warehouse import spelling_of_format_1

MARCH, APRIL = date(2024, 3, 1), date(2024, 4, 1)
CHARGES = """select date_trunc('month', date)::date, user_name, department, is_closed, sum(amount)
    from fct_charge_daily group by all order by all"""


@pytest.fixture(scope="module")
def format_1(tmp_path_factory):
    """At 0.50 a core-hour: Šimon has 2 hours in a Windows log and 4 in UTF-8, Žofie 6, and CORP\\Šárka 8."""
    folder = tmp_path_factory.mktemp("format-1")
    hpcpack = (ROOT / "tests/released/format-1/logs/hpcpack").read_text().replace("Ann", "Šárka")
    files = {
        "windows": text(job(1, 0, 2, owner="Šimon"), job(2, 0, 6, owner="Žofie")).encode("cp1252"),
        "unix": text(job(3, 0, 4, owner="Šimon")).encode(),
        "hpcpack": hpcpack.encode("cp1252"),
        "rates": b"cluster,start_date,core_hour\nsge,2024-01-01,0.50\nhpcpack,2024-01-01,0.50\n",
        "members": "user,department\nŽofie,physics\n".encode(),
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)
    with spelling_of_format_1():
        run(folder, "load", *files, "--no-build")
    with duckdb.connect(folder / "warehouse.duckdb") as connection:
        connection.execute("update raw.format set version = 1")
        assert connection.execute("select distinct owner from raw.sge_record order by 1").fetchall() == [
            ("\x8aimon",), ("\x8eofie",), ("Šimon",)
        ]  # fmt: skip
        # March, as format 1 closed it.
        connection.execute("insert into raw.statement (month, closed_at, last_load_id) values (?, now(), 5)", [MARCH])
        connection.executemany(
            """insert into raw.statement_line
                (date, usage_month, cluster, user_name, account, queue_name, resource, quantity, rate, amount)
            values ($1, $1, $2, $3, $4, $5, 'core_hour', $6, 0.5, $6 / 2)""",
            [
                (MARCH, "hpcpack", "corp\\\x8aárka", "wing", "Default", 8),
                *(
                    (MARCH, "sge", user, "sge", "all.q", hours)
                    for user, hours in {"\x8aimon": 2, "\x8eofie": 6, "Šimon": 4}.items()
                ),
            ],
        )
    return folder


def test_the_next_build_joins_the_spellings_and_closed_months_keep_their_totals(format_1):
    """By plain dbt. test_released.py migrates through a load."""
    db = format_1 / "warehouse.duckdb"
    dbt(db, "build", "--select", "+fct_charge_daily", "--exclude", "resource_type:test", "resource_type:unit_test")
    usage = query(db, "select user_name, sum(core_seconds) / 3600 from fct_usage_daily group by all")
    assert dict(usage) == {"Šimon": 6, "Žofie": 6, "corp\\šárka": 8}
    # Only Žofie's bill changes, since she now matches the site file.
    assert query(db, CHARGES) == [
        (MARCH, "corp\\šárka", None, True, 4),
        (MARCH, "Šimon", None, True, 3),
        (MARCH, "Žofie", None, True, 3),
        (APRIL, "Žofie", "physics", False, 3),
        (APRIL, "Žofie", None, False, -3),
    ]
