"""The catalogue's metrics as queries on a lake's tables, and the helpers' answers that they must equal."""

from collections import defaultdict
from decimal import Decimal

import pytest

from jobmart.sharing.dashboards.metric_sql import Sharing, metric_sql
from jobmart.store.catalogue import catalogue

# These take a whole run's figures, whatever days it touches, so they are compared for all time.
OF_WHOLE_RUNS = ("run_sizes", "run_parts")
WITHOUT_USERS = ("utilization", "coverage")


def metric_groups():
    """The metrics that one query gives, by helper and semantic model."""
    groups = defaultdict(list)
    for helper, metrics in catalogue().metrics.items():
        for metric in metrics.values():
            groups[helper, metric.measures[0].model].append(metric)
    return groups


def groupings(helper, model):
    """Each name with its SQL. Users come through their dimension, so that the join is tried too."""
    keys = {"site": "site", "cluster": "cluster"}
    if helper not in WITHOUT_USERS:
        keys["user"] = "login"
    if model not in OF_WHOLE_RUNS:
        keys["period"] = "first_day"
    return keys


def metrics_query(helper, model, metrics):
    """With dbt's `source`. It is standard SQL, but for the percentiles."""
    own, keys = catalogue().models[model], groupings(helper, model)
    source = "{{{{ source('jobmart', '{}') }}}}".format
    joins = [f"left join (select date as that_day, month_start as first_day from {source('dim_date')}) as days"]
    joins[0] += f" on {own.day} = that_day"
    if "user" in keys:
        login = "case when user_key >= 0 then user_name end"
        users = f"select user_key as login_key, {login} as login from {source('dim_user')}"
        joins.append(f"inner join ({users}) as users on user_key = login_key")
    columns = [f"{sql} as by_{name}" for name, sql in keys.items()]
    columns += [f"{metric_sql(each, Sharing())} as {each.column}" for each in metrics]
    return f"""select {", ".join(columns)} from {source(own.mart)} as fact {" ".join(joins)}
        where {metrics[0].condition or "true"} group by {", ".join(keys.values())}"""


def assert_equal_to_helper(lake, helper, model, metrics, rows):
    """`rows` are the query's, as mappings. Money must agree exactly."""
    keys = list(groupings(helper, model))
    options = {"usage": {"statistics": [each.column for each in metrics]}}.get(helper, {})
    by = [each for each in keys if each != "period"]
    answer = getattr(lake, helper)(by=by, period="month" if "period" in keys else None, **options)
    found = {tuple(row[f"by_{key}"] for key in keys): row for row in rows}
    assert len(found) == len(rows)
    assert {site for site, *_ in found} == {"alpha", "beta"}
    for expected in answer.iter_rows(named=True):
        row = found.pop(key := tuple(expected[each] for each in keys))
        for name in (each.column for each in metrics):
            value, wanted = row[name], expected[name]
            if isinstance(wanted, float) and value is not None:
                value, wanted = float(value), pytest.approx(wanted, rel=1e-9, abs=1e-6)
            assert value == wanted, (key, name)
            assert isinstance(value, Decimal) == isinstance(wanted, Decimal)
    # `usage` leaves out a group in which jobs were only submitted.
    assert [key for key, row in found.items() if helper != "usage" or row.get("core_hours") or row.get("runs")] == []
