"""PIs, groups and the hierarchy, which usage, charges and grants all take from one bridge."""

from decimal import Decimal

import pytest

from harness import query
from jobmart import connect
from log_lines import march, sacct
from slurm_samples import held

log = pytest.mark.log


@log(
    *sacct(
        held(1, 0, 1, User="ann", Group="lab", Account="a"),
        held(2, 0, 2, User="ann", Group="lab", Account="grant"),
        held(3, 0, 4, User="bob", Group="Lab", Account="a"),
        held(4, 0, 8, User="bob", Group="other", Account="a"),
    ),
    membership=[",,By group,,,,,,lab,p-group", ",ann,By user,,,,Ann Lee,,,p-user", ",,By account,,,,,grant,,p-account"],
    rates=[",,2024-01-01,,1"],
)
def test_an_account_counts_for_more_than_a_user_and_a_user_for_more_than_a_group(cluster):
    payers = [(None, None, 8), ("By group", "p-group", 4), ("By account", "p-account", 2), ("By user", "p-user", 1)]
    assert cluster.ask("usage", "department pi core_hours", by="department,pi") == payers
    assert cluster.ask("charges", "department pi amount", by="department,pi") == payers
    assert cluster.rows("fct_org_usage_daily", "department, pi, core_seconds / 3600", order="3 desc") == payers
    assert cluster.ask("charges", "person group amount", by="person,group") == [
        ("bob", "other", 8), ("bob", "Lab", 4), ("Ann Lee", "lab", 3)
    ]  # fmt: skip
    assert cluster.ask("charged_runs", "job_id", where={"pi": "p-user", "person": "Ann Lee", "group": "lab"}) == ["1"]


TREE = [
    ",UNI,,University",
    ",SCI,UNI,Science",
    ",ENG,UNI,Engineering",
    ",OPT,SCI,Optics lab,,2024-03-01",
    ",OPT,ENG,Optics lab,2024-03-02",
    ",Lenses,OPT",
    ",Coatings,Lenses",
    ",ADM1,SCI,Office",
    ",ADM2,ENG,Office",
]


@log(
    *sacct(held(1, 22, 6, "cpu=10,node=1"), held(2, 0, 1, User="bob"), held(3, 0, 2, User="cy")),
    membership=[
        ",ann,coatings,0.5,,,,,,p1",
        ",ann,coatings,0.2,,,,,,p2",
        ",ann,ADM1,0.3,,,,,,p1",
        ",bob,Engineering,,,,,,,p2",
    ],
    hierarchy=TREE,
    rates=[",,2024-01-01,,0.333"],
)
def test_every_level_adds_up_and_a_move_counts_from_its_day(cluster):
    """Ann's run has 20 core-hours on 1 March, and 40 after her laboratory has moved."""

    def hours(by):
        return cluster.ask("usage", f"{by} core_hours", by=by)

    assert hours("level_1") == [("University", 61), (None, 2)]
    assert hours("level_2") == [("Science", 20 + 0.3 * 40), ("Engineering", 0.7 * 40 + 1), (None, 2)]
    assert hours("level_3") == [("Optics lab", 42), ("Office (ADM1)", 18), (None, 2), ("Engineering", 1)]
    assert hours("level_4")[0] == ("Lenses", 42)
    assert hours("level_5") == [("Coatings", 42), ("Office (ADM1)", 18), (None, 2), ("Engineering", 1)]
    assert [row[1] for row in hours("level_9")] == [42, 18, 2, 1]
    assert hours("pi") == [("p1", 0.8 * 60), ("p2", 0.2 * 60 + 1), (None, 2)]
    # The lines are 10, 20, 4, 8 and 18 hours for Ann, 1 for Bob and 2 for Cy.
    total = sum(map(Decimal, ("3.33", "6.66", "1.33", "2.66", "5.99", "0.33", "0.67")))
    for by in ("pi", "department", "level_1", "level_2", "level_3", "level_4", "level_5"):
        assert sum(cluster.ask("charges", "amount", by=by)) == total, by
    assert cluster.ask("charges", "core_hours", by=None, where={"level_2": "Science"}, start=march(2)) == [12]
    assert query(
        cluster.db,
        """select level_2, round(sum(core_seconds) / 3600, 6), round(sum(jobs_ended), 6) from fct_org_usage_daily
        inner join dim_department using (department_key) inner join dim_pi using (pi_key)
        where cluster = ? group by all order by all""",
        cluster.name,
    ) == [("Engineering", 29, 1.7), ("Science", 32, 0.3), ("unknown", 2, 1)]


@log(
    *sacct(held(1, 0, 1, "cpu=10,node=1", State="FAILED"), held(2, 0, 1, User="bob")),
    membership=[
        ",ann,Twin A,0.5,,,,,,q1",
        ",ann,Twin A,0.2,,,,,,q2",
        ",ann,Twin B,0.3,,,,,,q1",
        ",bob,Twin B,,,,,,,q2",
    ],
    hierarchy=[",Twin A,Twins", ",Twin B,Twins"],
)
def test_a_run_is_once_in_a_group_however_many_payers_lie_under_it(cluster):
    assert cluster.ask("waits", "level_1 runs", by="level_1") == [("Twins", 2)]
    assert cluster.ask("waits", "department runs", by="department") == [("Twin B", 2), ("Twin A", 1)]
    assert cluster.ask("waits", "runs", where={"pi": ["q1", "q2"]}) == [2]
    assert cluster.ask("timeline", "pi peak_cores", by="pi", period="all") == [("q1", 8), ("q2", 3)]
    assert cluster.ask("failures", "level_1 failure_rate", by="level_1") == [("Twins", 0.5)]
    assert sorted(cluster.ask("efficiency", "pi runs", by="pi")) == [("q1", 0.8), ("q2", 1.2)]


@log(
    *sacct(
        held(1, 0, 10, "billing=2,cpu=1,node=1,gres/gpu=1", Account="held-1"),
        held(2, 24, 5, "billing=2,cpu=1,node=1", Account="held-1", State="NODE_FAIL"),
        held(3, 48, 4, "billing=2,cpu=1,node=1", Account="held-2"),
    ),
    membership=[",ann,Held lab,0.25,,,,,,holder", ",ann,Other lab,0.75"],
    hierarchy=[",Held lab,HF", ",HF,,Held faculty"],
    rates=[",,2024-01-01,,0.5,3"],
    allocations=[
        ",Held-1,,,100,service_units,2024-01-01,2024-12-31",
        ",held-1,,,100,GPU hours,2024-01-01,2024-12-31",
        ",,HOLDER,,100,core_hours,2024-03-02,2024-12-31",
        ",,,hf,100,money,2024-01-01,2024-12-31",
        "-elsewhere,held-2,,,100,service_units,2024-01-01,2024-12-31",
    ],
)
def test_grants_count_their_holders_share_and_no_run_that_is_not_billed(cluster):
    grants = connect(cluster.db).allocations("2024-03-31")
    assert grants.select("account", "pi", "department", "unit", "used", "currency").rows() == [
        ("Held-1", None, None, "service_units", 20, None),
        ("Held-1", None, None, "gpu_hours", 10, None),
        (None, "holder", None, "core_hours", 0.25 * 4, None),
        (None, None, "Held faculty", "money", 0.25 * (14 * 0.5 + 10 * 3), "EUR"),
        ("held-2", None, None, "service_units", 0, None),
    ]
