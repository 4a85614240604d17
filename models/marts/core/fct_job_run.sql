{% set zone = reporting_zone() %}
{% set ten_years = '315360000' %}

with scheduler_runs as (
    {% for scheduler in schedulers_in_use() %}
        select
            '{{ scheduler }}' as scheduler,
            {{ run_shape() }},
            -- No machine has so many. A scheduler's mark for unknown, such as 4294967294, looks like this.
            coalesce(greatest(cores, nodes, gpus) >= 1e8, false) as has_impossible_size
        from {{ ref('int_' ~ scheduler ~ '__runs') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

{% for name in bucket_sets() %}
    {{ name }}_buckets as ({{ bucket_lists(ref(name ~ '_buckets')) }}),
{% endfor %}

-- A run with a wild time keeps its usage, but not that time, nor any length that rests on it.
dated_runs as (
    select
        * replace (
            {% for name in ['submitted_at', 'eligible_at', 'started_at', 'ended_at'] %}
                {{ in_calendar(name) }} as {{ name }},
            {% endfor %}
            case
                when {{ is_outside_calendar('started_at') }} and {{ is_outside_calendar('ended_at') }}
                    then coalesce(elapsed_seconds, {{ seconds_between('started_at', 'ended_at') }})
                when
                    {{ is_outside_calendar('started_at') }} <> {{ is_outside_calendar('ended_at') }}
                    and elapsed_seconds > {{ seconds_between('started_at', 'ended_at') }} - 86400
                    and ended_at > started_at
                    then null
                else elapsed_seconds
            end as elapsed_seconds
        ),
        scheduler_runs.started_at is not null as has_run,
        {% for name in ['submitted_at', 'started_at', 'ended_at'] %}
            {{ is_outside_calendar('scheduler_runs.' ~ name) }} {{ 'as has_wild_time' if loop.last else 'or' }}
        {% endfor %}
    from scheduler_runs
),

-- Whatever a record says, a run that never started held nothing.
runs as (
    select
        * replace (
            if(ended_at < started_at, null, ended_at) as ended_at,
            {% for name in ['cores', 'nodes', 'gpus', 'host_list', 'logged_weight'] %}
                if(has_run and not has_impossible_size, {{ name }}, null) as {{ name }},
            {% endfor %}
            if(has_run and not has_impossible_size and gpus is distinct from 0, gpu_type, null) as gpu_type,
            {% for name in [
                'elapsed_seconds', 'cpu_seconds', 'max_memory_bytes', 'max_virtual_memory_bytes', 'energy_joules'
            ] %}
                if(has_run, {{ name }}, null) as {{ name }},
            {% endfor %}
            (is_estimated or is_gpu_count_guessed) and has_run as is_estimated,
            is_gpu_count_guessed and has_run as is_gpu_count_guessed,
            case
                when has_wild_time then 'a time is in the future or before 1990'
                when data_warning is not null then data_warning
                when has_impossible_size then 'its count of cores, nodes or GPUs is impossible'
                when ended_at < started_at then 'it ends before it starts'
                when elapsed_seconds not between 0 and {{ ten_years }} then 'the elapsed time is impossible'
                when {{ seconds_between('started_at', 'submitted_at') }} > 60 then 'it starts before it was submitted'
                when {{ seconds_between('submitted_at', 'ended_at') }} > 1000 * 86400
                    then 'its times are over 1,000 days apart'
                when elapsed_seconds > {{ seconds_between('started_at', 'ended_at') }} + 86400
                    then 'the elapsed time is over a day more than from start to end'
            end as data_warning
        ),
        if(has_impossible_size, null, dated_runs.gpus) as requested_gpus,
        case
            when not has_run and outcome in ('failed', 'node_failure')
                then split_part(split_part(dated_runs.host_list, '+', 1), '*', 1)
        end as failed_start_host
    from dated_runs
),

-- Most jobs have one attempt and need no sorting.
retried_jobs as (
    select job_key from runs
    group by job_key
    having count(*) > 1
),

retries as (
    select
        run_key,
        row_number() over in_order as attempt,
        lead(run_key) over in_order is null as is_last_attempt,
        count(started_at) over in_order as starts_so_far,
        lag(ended_at ignore nulls) over in_order as previous_ended_at
    from runs
    where job_key in (select retried_jobs.job_key from retried_jobs)
    window in_order as (
        partition by job_key
        order by coalesce(started_at, ended_at, submitted_at) nulls first, ended_at nulls first, started_at, run_key
    )
),

measured as (
    select
        runs.*,
        coalesce(retries.attempt, 1) as attempt,
        coalesce(retries.is_last_attempt, true) as is_last_attempt,
        runs.started_at is not null and coalesce(retries.starts_so_far, 1) = 1 as is_first_start,
        coalesce(
            {{ measured('runs.elapsed_seconds', ten_years) }},
            {{ measured(seconds_between('runs.started_at', 'runs.ended_at'), ten_years) }}
        ) as wall_seconds,
        if(runs.is_wait_known, greatest(runs.submitted_at, retries.previous_ended_at), null) as queued_at,
        {{ seconds_between('queued_at', 'runs.started_at') }} as signed_wait_seconds,
        -- The clocks of server and host can differ by a moment.
        if(signed_wait_seconds < 0, 0, signed_wait_seconds) as wait_seconds,
        round({{ measured('coalesce(integral_core_seconds, cores * wall_seconds)', '1e18') }}, 6) as core_seconds,
        round({{ measured('coalesce(integral_gpu_seconds, gpus * wall_seconds)', '1e18') }}, 6) as gpu_seconds,
        nullif(runs.requested_memory_bytes, 0) / 2 ** 30 as memory_gib,
        {{ local_date('runs.started_at', zone) }} as start_date,
        {{ local_date('runs.ended_at', zone) }} as end_date
    from runs
    left join retries on runs.run_key = retries.run_key
),

-- A scheduler fixes a run's weight when it starts, so the weights of that day count for all of it.
weighed as (
    select
        usage.*,
        {{ service_units() }} as service_units
    from measured as usage
    left join lateral ({{ most_specific(ref('dim_weight'), 'coalesce(usage.start_date, usage.end_date)') }}) as weights
        on true
),

bucketed as (
    select
        {% for name, amount in bucket_sets().items() %}
            {{ bucket_place(amount, name ~ '_buckets') }} as {{ name }}_place,
            {{ name }}_buckets.labels[{{ name }}_place] as {{ name }}_bucket,
        {% endfor %}
        weighed.*
    from weighed
    {% for name in bucket_sets() %}
        cross join {{ name }}_buckets
    {% endfor %}
)

select
    run_key,
    job_key,
    cluster,
    scheduler,
    job_id,
    job_number,
    array_index,
    job_name,
    cast(attempt as integer) as attempt,
    is_last_attempt,
    is_first_start,
    {% for kind in ['user', 'group', 'queue'] %}
        {{ member_key(kind, kind ~ '_name') }} as {{ kind }}_key,
        {{ kind }}_name,
    {% endfor %}
    account,
    project,
    qos,
    submitted_at,
    queued_at,
    eligible_at,
    started_at,
    ended_at,
    {{ local_date('submitted_at', zone) }} as submit_date,
    start_date,
    end_date,
    outcome,
    end_reason,
    exit_code,
    signal,
    cores,
    nodes,
    gpus,
    gpu_type,
    host_list,
    failed_start_host,
    wall_seconds,
    wait_seconds,
    core_seconds,
    gpu_seconds,
    round({{ measured('service_units') }}, {{ decimals_of('service_units') }}) as service_units,
    is_estimated,
    is_gpu_count_guessed,
    round({{ measured('cpu_seconds') }}, 6) as cpu_seconds,
    if(max_memory_bytes > 0, max_memory_bytes, null) as max_memory_bytes,  -- Short jobs are never sampled.
    if(max_virtual_memory_bytes > 0, max_virtual_memory_bytes, null) as max_virtual_memory_bytes,
    requested_cores,
    requested_gpus,
    nullif(requested_memory_bytes, 0) as requested_memory_bytes,
    nullif(requested_wall_seconds, 0) as requested_wall_seconds,
    {% for name in bucket_sets() %}
        {{ name }}_bucket,
        {{ bucket_key(name, name ~ '_place') }} as {{ name }}_bucket_key,
    {% endfor %}
    data_warning,
    load_id,
    line_number,
    raw_job_number,
    wait_reason,
    priority,
    energy_joules,
    concurrent_memory_bytes,
    memory_request_form,
    core_request_form,
    is_memory_per_core,
    coalesce(has_uneven_parts, false) as has_uneven_parts,
    coalesce(may_lack_peak and max_memory_bytes > 0, false) as may_lack_peak,
    case when not contains(host_list, '+') then {{ text_before('host_list', '*') }} end as sole_host_name
from bucketed
