with readings as (
    select * from {{ ref('stg_hpcpack__allocations') }}
    where {{ is_changed_job() }}
),

job_ids as (select * from {{ ref('int_hpcpack__job_ids') }}),

jobs as (select * from {{ ref('int_hpcpack__jobs') }}),

in_runs as (
    select
        jobs.job_run_key,
        jobs.end_time as job_end_time,
        readings.allocation_history_id,
        upper(readings.node_name) as node_name,
        coalesce(readings.unique_core_id, -readings.allocation_history_id, readings.record_id) as core_id,
        readings.start_time,
        {{ in_calendar('readings.end_time') }} as end_time,
        epoch_us(readings.start_time) % 1000000 + coalesce(epoch_us(readings.end_time) % 1000000, 0) > 0
            as has_fraction
    from readings
    left join job_ids on readings.cluster = job_ids.cluster and readings.job_number = job_ids.job_number
    inner join jobs
        on
            readings.cluster = jobs.cluster
            and readings.job_number = jobs.job_number
            and coalesce(readings.requeue_id, 0) = jobs.requeue_id
            and jobs.use_of_id = {{ hpcpack_job_at('readings.start_time') }}
    -- What lies far outside the run is of an earlier or later job with this id.
    where
        readings.start_time between coalesce(jobs.start_time - interval 2 day, readings.start_time)
        and coalesce(jobs.end_time + interval 2 day, readings.start_time)
),

-- Several short tasks can start on a core in one second. Only an id, or else the fractions of its times, tells
-- their rows from copies of one, so a copy that has lost those gives way.
fullest as (
    select
        *,
        if(allocation_history_id is not null, 2, cast(has_fraction as integer)) as detail
    from in_runs
    qualify detail = max(detail) over (partition by job_run_key, node_name, core_id, floor(epoch(start_time)))
),

-- A row is exported again once its end is filled in, and some routes drop or round the fractions of its times.
holdings as (
    select
        job_run_key,
        node_name,
        core_id,
        any_value({{ in_calendar('job_end_time') }}) as job_end_time,
        coalesce(max(start_time) filter (where has_fraction), max(start_time)) as held_from,
        coalesce(max(end_time) filter (where has_fraction), max(end_time)) as held_until
    from fullest
    group by job_run_key, node_name, core_id, coalesce(allocation_history_id, epoch_us(start_time))
),

placed as (
    select
        job_run_key,
        node_name,
        core_id,
        held_from as start_time,
        greatest(coalesce(held_until, job_end_time), held_from) as end_time,
        held_until is null as is_open
    from holdings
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
