with readings as (
    select * from {{ ref('stg_slurm__readings') }}
    where {{ is_changed_job() }} and step_id is null
),

-- The jobcomp log keeps the first Submit after a resize, where sacct gives the time of the resize.
resizes as (
    select distinct
        cluster,
        job_id,
        submit_time,
        end_time
    from readings
    where route = 'jobcomp' and state_name = 'RESIZING'
),

keyed as (
    select
        readings.* replace (if(resizes.job_id is null, readings.submit_time, readings.start_time) as submit_time),
        coalesce(if(resizes.job_id is null, readings.submit_time, null), readings.start_time, readings.end_time)
            as record_time
    from readings
    left join resizes
        on
            readings.cluster = resizes.cluster
            and readings.job_id = resizes.job_id
            and readings.route = 'jobcomp'
            and readings.submit_time = resizes.submit_time
            and readings.start_time = resizes.end_time
            and (readings.state_name <> 'RESIZING' or readings.end_time > resizes.end_time)
),

-- Most records were exported once and need no merging.
repeated as (
    select
        cluster,
        job_id,
        record_time
    from keyed
    group by cluster, job_id, record_time
    having count(*) > 1
),

ranked as (
    select
        *,
        -- Zone-marked times beat local ones, and sacct's text beats routes with known faults.
        -- Of two ended readings the longer is right: the other is from `sacct --truncate`.
        (
            is_ended,
            route <> 'jobcomp',
            coalesce(elapsed_seconds, 0),
            coalesce({{ slurm_may_go_on('state_name') }}, false),
            route = 'sacct',
            not has_local_times,
            has_names,
            coalesce(length(job_name), 0),
            record_id
        ) as merit,
        row_number() over (partition by cluster, job_id, record_time order by merit desc) as place,
        bool_or(is_ended) over (partition by cluster, job_id, record_time) as has_ended
    from keyed
    semi join repeated using (cluster, job_id, record_time)
),

-- Each value comes from the best reading that has it, so an export with fewer columns erases nothing.
merged as (
    select
        cluster,
        job_number,
        job_id,
        record_time,
        has_ended as is_ended,
        {% for name in [
            'raw_job_id', 'array_index', 'array_range', 'het_offset', 'job_name', 'uid', 'gid', 'partition_name', 'qos',
            'account', 'submit_time', 'eligible_time', 'limit_seconds', 'requested_cpu_count', 'reqmem', 'reqgres',
            'reqtres', 'route', 'has_local_times', 'has_ambiguous_times', 'state_name', 'load_id', 'line_number',
        ] %}
            arg_min({{ name }}, place) as {{ name }},
        {% endfor %}
        {% for name in ['user_name', 'group_name'] %}
            coalesce(arg_min({{ name }}, place) filter (where has_names), arg_min({{ name }}, place)) as {{ name }},
        {% endfor %}
        -- What was allocated holds from the start, but a pending job's counts are only its request.
        {% for name in ['node_count', 'cpu_count', 'alloctres', 'allocgres', 'node_list'] %}
            arg_min({{ name }}, place) filter (where start_time is not null or place = 1) as {{ name }},
        {% endfor %}
        arg_min_null(start_time, place) as start_time,
        {% for name in [
            'end_time', 'elapsed_seconds', 'suspended_seconds', 'exit_status', 'exit_signal', 'cancelled_by_uid',
            'energy_joules',
        ] %}
            arg_min({{ name }}, place) filter (where is_ended = has_ended) as {{ name }},
        {% endfor %}
        -- An export without steps has 0 here.
    {% for name in ['total', 'user', 'system'] %}
        max({{ name }}_cpu_seconds) filter (where is_ended = has_ended)
            as {{ name }}_cpu_seconds{{ ',' if not loop.last }}
    {% endfor %}
    from ranked
    group by cluster, job_number, job_id, record_time, has_ended
)

select * from merged
union all by name
select * exclude (record_id, step_id, has_names, task_count, max_rss_bytes, total_rss_bytes)
from keyed
anti join repeated using (cluster, job_id, record_time)
