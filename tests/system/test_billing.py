"""From a Slurm log and Open XDMoD's files to a statement for each PI, and on through a closed month."""

import csv
import shutil
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal

import pytest

from harness import query
from in_process import run
from jobmart import connect
from jobmart.statements.contents import shown_quantity
from jobmart.statements.page import held_hours
from jobmart.statements.saving import file_names
from log_lines import sacct, text
from pages import Page
from slurm_samples import held

APRIL = 31 * 24
NAME = "<b>Lee</b>"


def work(job_id, start, hours, tres, user, group, **more):
    return held(job_id, start, hours, tres, User=user, Group=group, Account=group, Partition="batch", **more)


# A core is 1, a GiB 0.25 and a GPU 8. A service unit costs 0.015.
FILES = {
    "log": sacct(
        work(1, 0, 10, "cpu=4,mem=30G,node=1,gres/gpu=1", "ann", "optics"),  # 195
        work(2, 24, 100, "cpu=8,mem=8G,node=1", "ann", "optics"),  # 1,000
        work("3_1", 48, 1 / 3, "cpu=1,mem=4G,node=1", "bob", "cells"),  # 2/3
        work("3_2", 48, 20, "cpu=1,mem=4G,node=1", "bob", "cells", State="NODE_FAIL"),  # 40
        work(5, 72, 50, "cpu=2,mem=8G,node=1", "cy", "tissue"),  # 200
        work(6, 96, 10, "cpu=1,mem=4G,node=1", "dee", "guests"),  # 20
        work(7, APRIL, 10, "cpu=1,mem=4G,node=1", "ann", "optics") | {"Group": ""},  # 20, and its account is its PI.
    ),
    "hierarchy": ['"sci","Science",""', '"phy","Physics","sci"', '"life","Life",""', '"bio","Biology","life"'],
    "groups": ["optics,phy", "cells,bio", "tissue,bio"],
    "names": [f"ann,Ann,{NAME}", "optics,Olga,Orr", "cells,Sam,Roe", "tissue,Sam,Roe"],
    "site/weights.csv": ["cluster,start_date,rule,core,gpu,memory_gib", "north,2024-01-01,sum,1,8,0.25"],
    "site/rates.csv": ["cluster,start_date,service_unit", "north,2024-01-01,0.015"],
    "site/allocations.csv": ["pi,amount,unit,start_date,end_date", "optics,5000,service_units,2024-01-01,2024-12-31"],
    "site/adjustments.csv": [
        "date,reason,cluster,job_id,share,pi,amount",
        "2024-03-20,=Disk of Ann failed,north,2,25%,,",
        "2024-03-31,Teaching,,,,tissue,-1.25",
    ],
    "jobmart.toml": ['currency = "EUR"', 'site_files = ["site"]', "[clusters.north]", 'paths = ["log"]'],
}


def write(folder, files):
    for name, lines in files.items():
        (folder / name).write_text(text(*lines))


@pytest.fixture(scope="module")
def billed(tmp_path_factory):
    """March's statements are written while it is open. Then it is closed, and much changes."""
    folder = tmp_path_factory.mktemp("billed")
    (folder / "site").mkdir()
    write(folder, FILES)
    for name in ("hierarchy", "groups", "names"):
        run(folder, "load", name, "--input-format", f"xdmod-{name}", "--no-build")
    run(folder, "load")
    for by in ("pi", "level_1", "level_2"):
        run(folder, "statement", "--month", "2024-03", "--by", by, "--output", f"open/{by}")
    assert "is now closed: 16.84 EUR" in run(folder, "close-month", "2024-03", "--yes").stdout
    changes = {
        "site/adjustments.csv": [*FILES["site/adjustments.csv"], "2024-03-25,Wrong licence,north,1,,,"],
        "jobmart.toml": ['unbilled_outcomes = ["node_failure"]', *FILES["jobmart.toml"]],
        "names": [line.replace("Orr", "Ost") for line in FILES["names"]],
        "groups": ["optics,phy", "cells,bio", "tissue,phy"],
        "site/allocations.csv": [*FILES["site/allocations.csv"], "optcs,1,money,2025-01-01,2025-12-31"],
    }
    write(folder, changes)
    for name in ("groups", "names"):
        run(folder, "load", name, "--input-format", f"xdmod-{name}", "--no-build")
    assert "allocations.csv, line 3: no usage has the pi optcs" in run(folder, "load").stderr
    return folder


def sheets(folder):
    found = {}
    for path in sorted(folder.glob("*.csv")):
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        found[rows[0]["payer"] or None] = rows
    return found


def totals(folder):
    found = {payer: sum(Decimal(row["amount"] or 0) for row in rows) for payer, rows in sheets(folder).items()}
    assert found == {x: Decimal(row["total"]) for x, rows in sheets(folder).items() for row in rows if row["total"]}
    return found


def test_each_pi_has_a_statement_and_every_level_adds_up(billed):
    # Olga has 1,195 units for 17.93, less 250 for 3.75. The two Sams are not taken for one.
    olga, cells, tissue, guests = map(Decimal, ("14.18", "0.61", "1.75", "0.30"))
    assert totals(billed / "open/pi") == {
        "Olga Orr": olga, "Sam Roe (cells)": cells, "Sam Roe (tissue)": tissue, "guests": guests
    }  # fmt: skip
    assert totals(billed / "open/level_1") == {"Science": olga, "Life": cells + tissue, None: guests}
    assert totals(billed / "open/level_2") == {"Physics": olga, "Biology": cells + tissue, None: guests}


def test_a_page_has_the_refund_and_the_balance_and_no_one_elses_people(billed):
    page = Page(billed / "open/pi/2024-03-pi-olga-orr.html")
    assert "Total 14.18 EUR Service units billed 945.00" in page.text
    assert f"Ann {NAME} ann 17.93 north / batch optics 1,195.00 service units 0.015 17.93" in page.text
    assert "From 110.00 node-hours, 840.00 core-hours, 10.00 GPU-hours, 1,100.00 GiB-hours" in page.text
    assert (
        f"=Disk of Ann failed Job 2, Ann {NAME}, north / batch optics \u2212250.00 service units 0.015 \u22123.75"
        in page.text
    )
    assert "5,000.00 945.00 4,055.00" in page.text
    assert "Running jobs are not counted until they end" in page.text
    assert "the sum 1 8 0.25" in page.text
    assert "may change" in page.text
    assert not page.tags & {"script", "link", "img"}
    for suffix in ("html", "csv"):
        content = (billed / f"open/pi/2024-03-pi-olga-orr.{suffix}").read_text(encoding="utf-8")
        assert [name for name in ("bob", "dee", "Sam", "cells", "tissue", "Teaching") if name in content] == []
    rows = sheets(billed / "open/pi")["Olga Orr"]
    assert {row["reason"] for row in rows if row["kind"] == "refund"} == {"'=Disk of Ann failed"}
    assert [row["balance"] for row in rows if row["kind"] == "grant"] == ["4055.0"]


def test_a_closed_month_stands_and_each_change_is_a_correction_with_its_reason(billed, tmp_path):
    warehouse = connect(billed / "warehouse.duckdb")
    march = warehouse.charges(by="level_1", end="2024-03-31")
    assert dict(march.select("level_1", "amount").rows()) == totals(billed / "open/level_1")
    lines = warehouse.statement_lines("2024-04", by="level_1").filter(resource="service_unit")
    assert lines.select("payer", "is_correction", "reason", "pi", "amount").rows() == [
        ("Life", True, "Not billed: runs that ended as node_failure", "Sam Roe (cells)", Decimal("-0.6")),
        ("Life", True, "The payer was changed", "Sam Roe (tissue)", -3),
        ("Science", False, None, "Olga Ost", Decimal("0.3")),
        ("Science", True, "Wrong licence", "Olga Ost", Decimal("-2.93")),
        ("Science", True, "The payer was changed", "Sam Roe (tissue)", 3),
    ]
    run(tmp_path, "statement", "--db", warehouse.path, "--month", "2024-04", "--by", "pi")
    page = Page(tmp_path / "statements/2024-04-pi-olga-ost.html")
    assert "Corrections to earlier months" in page.text
    assert "March 2024: Wrong licence Job 1" in page.text
    assert warehouse.usage(statistics="service_units")["service_units"].item() == pytest.approx(1475 + 2 / 3)
    assert warehouse.allocations()["used"].to_list() == [750 + 20, 0]


def test_a_run_replaces_only_its_own_files(billed, tmp_path):
    folder = shutil.copytree(billed / "open/pi", tmp_path / "statements")
    (folder / "2024-03-pi-notes.csv").write_text("mine")
    arguments = ("statement", "--db", billed / "warehouse.duckdb", "--month", "2024-03", "--by", "pi")
    assert "Removed 2 files" in run(tmp_path, *arguments).stdout
    assert (folder / "2024-03-pi-notes.csv").read_text() == "mine"
    assert "so these amounts are final" in Page(folder / "2024-03-pi-olga-ost.html").text
    (folder / "2024-03-pi-guests.html").write_text("mine")
    assert "is not an earlier statement" in run(tmp_path, *arguments, status=1).stderr
    assert "no statements" in run(tmp_path, *arguments, "--month", "2023-03", status=1).stderr
    assert "Choose from pi, department" in run(tmp_path, *arguments, "--by", "queue", status=2).stderr


@pytest.mark.parametrize(
    ("quantity", "rate", "amount", "shown"),
    [("2.5", "2", "5", "2.50"), ("1.234567", "9", "11.11", "1.2346"), ("0.333333333", "0.015", "0.01", "0.333334")],
)
def test_a_quantity_is_shown_so_that_it_gives_the_amount(quantity, rate, amount, shown):
    line = {"quantity": Decimal(quantity), "rate": Decimal(rate), "amount": Decimal(amount)}
    assert str(shown_quantity(line, fewest_decimals=2)) == shown


def test_small_amounts_of_hours_keep_three_digits():
    assert [held_hours(Decimal(each)) for each in ("1234.5678", "0.0123456")] == ["1,234.57", "0.0123"]


def test_file_names_are_safe_and_never_shared():
    names = file_names(["../Ünal, B.", "a b", "A-B", None, "none", "???"])
    assert (names[0], len(set(names)), [name[:3] for name in names[1:5]]) == ("unal-b", 6, ["a-b", "a-b", "non", "non"])


def test_the_command_for_grants(billed, tmp_path):
    arguments = ("allocations", "--db", billed / "warehouse.duckdb")
    assert "Running jobs are not counted" in run(tmp_path, *arguments).stdout
    done = run(
        tmp_path, *arguments, "--as-of", "2024-03-31", "--period", "month", "--format", "csv", "--chart", "a.svg"
    )
    assert [row["balance"] for row in csv.DictReader(done.stdout.splitlines())] == ["5000.0", "5000.0", "4250.0"]
    assert "Running jobs are not counted" in done.stderr
    assert "Olga Ost (service units" in (tmp_path / "a.svg").read_text()


def test_pseudonyms_cover_pis_and_reasons(billed, tmp_path):
    shutil.copy(billed / "warehouse.duckdb", tmp_path)
    run(tmp_path, "publish", "hidden.duckdb", "--pseudonymize")
    copy = tmp_path / "hidden.duckdb"
    for table in connect(copy).tables():
        found = query(
            copy, f"from {table} as mart where regexp_matches(mart::varchar, ?)", "(?i)olga|roe|optics|disk|lee"
        )
        assert found == [], table
    hidden, plain = (connect(db).charges(by="level_1,pi") for db in (copy, billed / "warehouse.duckdb"))
    assert hidden.drop("pi").equals(plain.drop("pi"))


def test_the_demos_statements_can_be_recomputed_and_add_up_at_every_level(demo_db, tmp_path):
    warehouse = connect(demo_db)
    for by in ("pi", "level_3"):
        run(tmp_path, "statement", "--db", demo_db, "--month", "2024-03", "--by", by, "--output", by)
        bill = warehouse.charges(by=by, start="2024-03-01", end="2024-03-31")
        assert totals(tmp_path / by) == dict(bill.select(by, "amount").rows())
    lines = [row for rows in sheets(tmp_path / "pi").values() for row in rows if row["rate"]]
    assert Counter(row["resource"] for row in lines if row["amount"] != "0.00").keys() >= {
        "memory_gib_hour",
        "service_unit",
    }
    for row in lines:
        product = Decimal(row["quantity"]) * Decimal(row["rate"])
        assert product.quantize(Decimal("0.01"), ROUND_HALF_UP) == Decimal(row["amount"]), row
    same = warehouse.charges(by="pi", rates=demo_db.with_name("site") / "rates.csv")
    assert same["trial_amount"].to_list() == same["amount"].to_list() == warehouse.charges(by="pi")["amount"].to_list()
