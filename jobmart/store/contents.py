"""What a warehouse holds. These read `raw`, so they also answer before the first build."""

from contextlib import suppress

from duckdb import BinderException, CatalogException, DuckDBPyConnection, DuckDBPyRelation

from jobmart.store.lookups import cluster_among
from jobmart_loaders import JobmartError, check_format
from jobmart_loaders.raw.schema import one_row

# The load of a file that names several clusters has them all as its `cluster`, joined by commas.
_CLUSTERS_OF_LOAD = "if(asked_cluster is null, string_split(cluster, ', '), [cluster])"
_CHOSEN_REJECTS = f"""raw.reject inner join raw.load using (load_id)
    where coalesce(load_id = $load_id, true)
        and ($cluster is null or cluster = $cluster or list_contains({_CLUSTERS_OF_LOAD}, $cluster))"""
# The first few of each kind. A grant to a misspelt holder would never be spent, and a credit would reach nobody.
_UNMATCHED_PAYERS = """
    with in_force as (
        select site_file, path, site_row.* from raw.site_row inner join raw.load using (load_id)
        where load_id in (select max(load_id) from raw.load where continues_load_id is null group by site_file)
    ), named as (
        unpivot (select site_file, path, line_number, "user", account, pi, department, qos, gpu_type from in_force)
        on "user", account, pi, department, qos, gpu_type into name kind value written
    ), known as (
        select distinct unnest(['user', 'account', 'qos', 'gpu_type']) as kind,
            lower(unnest([user_name, account, qos, gpu_type])) as written
        from intermediate.int_charges__usage
        union select 'pi', lower(unnest([pi, pi_code])) from marts.dim_pi
            where pi_key in (select pi_key from marts.dim_membership)
        union select kind, lower(written) from named where site_file = 'membership'
        union select 'department', lower(unnest([unit, parent, name])) from in_force where site_file = 'hierarchy'
    ), faults as (
        select path, min(line_number) as line_number, 'no usage has the ' || kind || ' ' || written as fault
        from named anti join known on named.kind = known.kind and lower(named.written) = known.written
        where site_file <> 'membership' group by all
        union all
        select path, min(line_number), 'the hierarchy has no unit ' || department
        from in_force
        where site_file = 'membership' and department is not null
            and exists (from in_force where site_file = 'hierarchy')
            and lower(department) not in (
                from (select lower(unnest([unit, parent, name])) as unit from in_force where site_file = 'hierarchy')
                where unit is not null
            )
        group by all
    )
    from faults qualify row_number() over (partition by path order by line_number, fault) <= 5 order by all"""


def cluster_status(connection: DuckDBPyConnection) -> DuckDBPyRelation:
    _require_raw(connection)
    (is_built,) = one_row(connection, "select count(*) from duckdb_tables() where table_name = 'fct_job_run'")
    runs = (
        """select cluster, scheduler, count(*) filter (is_last_attempt) as jobs, count(*) as runs,
            min(coalesce(start_date, end_date)) as first_date, max(end_date) as last_date
        from marts.fct_job_run group by all"""
        if is_built
        else """from (values ('', '', 0, 0, null, null))
            as none (cluster, scheduler, jobs, runs, first_date, last_date) limit 0"""
    )
    return connection.sql(
        f"""select * exclude (last_loaded_at), last_loaded_at from (
            select cluster, scheduler, count(*) as loads, cast(sum(lines_loaded) as bigint) as lines_loaded,
                cast(sum(lines_rejected) as bigint) as lines_rejected,
                strftime(max(loaded_at), '%Y-%m-%dT%H:%M:%SZ') as last_loaded_at
            from raw.load where scheduler is not null group by all
        ) full join ({runs}) using (cluster, scheduler)
        order by cluster, scheduler"""
    )


def load_status(connection: DuckDBPyConnection) -> DuckDBPyRelation:
    _require_raw(connection)
    return connection.sql(
        """select load_id, strftime(loaded_at, '%Y-%m-%dT%H:%M:%SZ') as loaded_at, cluster,
            coalesce(scheduler, site_file) as kind, lines_loaded, lines_duplicate, lines_rejected, path
        from raw.load order by load_id"""
    )


def twin_clusters(connection: DuckDBPyConnection) -> list[str]:
    """A load makes no more of them, but which of two stored ones is right only the user can say."""
    twins = connection.execute(
        """select list(distinct cluster order by cluster) as names from raw.cluster
        group by lower(trim(cluster)) having len(names) > 1 order by names"""
    )
    return [
        f"the clusters {' and '.join(map(repr, names))} differ only in case or spaces, so their jobs may count twice. "
        "If they are one, take one back with `jobmart unload --cluster` and load its logs again."
        for (names,) in twins.fetchall()
    ]


def loaded_cluster(connection: DuckDBPyConnection, name: str) -> str:
    _require_raw(connection)
    if connection.execute("from raw.load where cluster = ?", [name]).fetchall():
        return name
    known = connection.execute(
        f"select distinct unnest({_CLUSTERS_OF_LOAD}) from raw.load where scheduler is not null order by 1"
    )
    return cluster_among(name, [each for (each,) in known.fetchall()])


def unmatched_site_names(connection: DuckDBPyConnection) -> list[str]:
    """A misspelt cluster would pass for an idle one, and a misspelt queue would get its cluster's rate."""
    unmatched = connection.execute(
        """with named as (
            select site_file, path, line_number, site_row.cluster, queue
            from raw.site_row inner join raw.load using (load_id)
            where load_id in (select max(load_id) from raw.load where continues_load_id is null group by site_file)
        ), checked as (
            select *, lower(cluster) in (select lower(cluster) from marts.dim_cluster where scheduler is not null)
                as is_known
            from named where cluster is not null
        )
        select path, min(line_number), if(is_known, 'queue ' || queue || ' of ', '') || 'cluster ' || cluster
        from checked
        where not is_known or (queue is not null and (lower(cluster), lower(queue)) not in (
            select (lower(cluster), lower(queue_name)) from marts.fct_usage_daily where queue_name is not null
        ))
        group by all order by all"""
    )
    found = [(path, line, f"no record is of {name}") for path, line, name in unmatched.fetchall()]
    with suppress(CatalogException, BinderException):  # Plain dbt of an earlier release may have built the marts.
        found += connection.execute(_UNMATCHED_PAYERS).fetchall()
    return [f"{path}, line {line}: {fault}. Check its spelling." for path, line, fault in found]


def loads_with_rejects(connection: DuckDBPyConnection, load_id: int | None, cluster: str | None) -> list[int]:
    loads = rejected_lines(connection, load_id, cluster).select("load_id").distinct().order("load_id")
    return [each for (each,) in loads.fetchall()]


def rejected_lines(connection: DuckDBPyConnection, load_id: int | None, cluster: str | None) -> DuckDBPyRelation:
    """A line that could not be read names no cluster, so it counts for each cluster of its file."""
    _require_raw(connection)
    return connection.sql(
        f"select load_id, path, line_number, reason, line from {_CHOSEN_REJECTS} order by load_id, line_number",
        params={"load_id": load_id, "cluster": cluster},
    )


def _require_raw(connection: DuckDBPyConnection) -> None:
    if not check_format(connection):
        raise JobmartError("this database has no raw schema, so nothing was ever loaded into it. Check --db.")
