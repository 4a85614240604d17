with readings as (
    select * from {{ ref('stg_hpcpack__allocations') }}
    where {{ is_changed_job() }}
),

job_ids as (select * from {{ ref('int_hpcpack__job_ids') }}),

jobs as (select * from {{ ref('int_hpcpack__jobs') }}),

-- A row is exported again once its end is filled in, and some routes drop the fractions of its times.
holdings as (
    select
        cluster,
        job_number,
        coalesce(requeue_id, 0) as requeue_id,
        upper(node_name) as node_name,
        coalesce(unique_core_id, -allocation_history_id, record_id) as core_id,
        max(start_time) as start_time,
        max(end_time) as end_time
    from readings
    group by cluster, job_number, coalesce(requeue_id, 0), upper(node_name), core_id, floor(epoch(start_time))
),

placed as (
    select
        jobs.job_run_key,
        holdings.node_name,
        holdings.core_id,
        holdings.start_time,
        greatest(coalesce(holdings.end_time, jobs.end_time), holdings.start_time) as end_time,
        holdings.end_time is null as is_open
    from holdings
    left join job_ids on holdings.cluster = job_ids.cluster and holdings.job_number = job_ids.job_number
    inner join jobs
        on
            holdings.cluster = jobs.cluster
            and holdings.job_number = jobs.job_number
            and holdings.requeue_id = jobs.requeue_id
            and jobs.use_of_id = {{ hpcpack_job_at('holdings.start_time') }}
    -- What lies far outside the run is of an earlier or later job with this id.
    where
        holdings.start_time between coalesce(jobs.start_time - interval 2 day, holdings.start_time)
        and coalesce(jobs.end_time + interval 2 day, holdings.start_time)
),

hosts as (
    select
        job_run_key,
        node_name,
        count(distinct core_id) as cores,
        sum(epoch_us(end_time) - epoch_us(start_time)) as core_microseconds,
        min(start_time) as start_time,
        bool_or(is_open) as is_open
    from placed
    group by job_run_key, node_name
),

steps as (
    select
        job_run_key,
        unnest([start_time, end_time]) as moment,
        unnest([1, -1]) as change
    from placed
),

levels as (
    select
        job_run_key,
        sum(sum(change)) over (partition by job_run_key order by moment) as cores
    from steps
    group by job_run_key, moment
),

peaks as (
    select
        job_run_key,
        max(cores) as peak_cores
    from levels
    group by job_run_key
)

select
    hosts.job_run_key,
    nullif(any_value(peaks.peak_cores), 0) as peak_cores,
    count(*) as nodes,
    array_to_string(list_sort(list({{ host_entry('hosts.node_name', 'hosts.cores') }})), '+') as host_list,
    sum(hosts.core_microseconds) / 1e6 as core_seconds,
    min(hosts.start_time) as first_start_time,
    bool_or(hosts.is_open) as has_open_rows
from hosts
inner join peaks on hosts.job_run_key = peaks.job_run_key
group by hosts.job_run_key
