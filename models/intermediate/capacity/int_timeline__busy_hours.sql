{% set zone = reporting_zone() %}
{% set held = {
    'running_jobs': '1', 'cores': 'cores', 'gpus': 'gpus', 'memory_gib': 'requested_memory_bytes / 2 ** 30',
} %}
{% set asked = {
    'queued_jobs': '1', 'queued_cores': 'coalesce(requested_cores, cores)', 'queued_gpus': 'requested_gpus',
} %}
{% set levels = held | list + asked | list %}
{% set slot_ms = 15 * 60 * 1000 %}
{% set whose = 'cluster, queue_name, is_whole_cluster' %}

with runs as not materialized (
    select * from {{ ref('fct_job_run') }}
    where {{ touches_changed_days() }}
),

distinct_dates as (
    select distinct
        cluster,
        queue_name,
        submit_date,
        start_date,
        end_date
    from runs
),

dates as (
    select
        cluster,
        queue_name,
        grouping(queue_name) = 1 as is_whole_cluster,
        submit_date,
        start_date,
        end_date
    from distinct_dates
    group by cluster, submit_date, start_date, end_date, rollup (queue_name)
),

spans as (
    select distinct
        {{ whose }},
        unnest([submit_date, start_date]) as first_date,
        unnest([coalesce(start_date, end_date), end_date]) as last_date
    from dates
),

span_days as (
    select distinct
        {{ whose }},
        -- An attempt with no submission still has its own days.
        coalesce(first_date, last_date)
        + cast(unnest(range(coalesce(last_date - first_date, 0) + 1)) as integer) as date
    from spans
    where coalesce(last_date - first_date, 0) between 0 and 1001
),

days as (
    select * from span_days
    where date between {{ first_changed_day() }} and {{ last_changed_day() }}
),

hours as ({{ with_hours('days', zone) }}),

-- Levels are summed within each quarter of an hour, which is much faster than over all time. Every zone's hours
-- are made of whole quarters.
slots as (
    select
        {{ whose }},
        date,
        hour,
        unnest(range(epoch_ms(hour) // {{ slot_ms }}, epoch_ms(hour_end) // {{ slot_ms }})) as slot
    from hours
),

amounts as materialized (
    select
        epoch_ms(queued_at) as queued_ms,
        epoch_ms(coalesce(started_at, ended_at)) as started_ms,
        epoch_ms(ended_at) as ended_ms,
        -- A span of over 1,000 days is damage, and fct_job_run flags it.
        coalesce(started_ms - queued_ms between 1 and 864e8, false) as has_waited,
        coalesce(ended_ms - started_ms between 1 and 864e8, false) as has_run,
        -- Whole thousandths add up exactly, in any order.
        {% for name, amount in held.items() %}
            if(has_run and {{ amount }} between 0 and 1e9, round(1e3 * {{ amount }}), 0) as change_{{ name }},
        {% endfor %}
        {% for name, amount in asked.items() %}
            if(has_waited and {{ amount }} between 0 and 1e9, round(1e3 * {{ amount }}), 0) as change_{{ name }},
        {% endfor %}
        cluster,
        queue_name
    from runs
),

run_changes as not materialized (
    {% for moment, condition, to_held, to_asked in [
        ('queued_ms', 'has_waited', 0, 1), ('started_ms', 'has_waited or has_run', 1, -1), ('ended_ms', 'has_run', -1, 0),
    ] %}
        select
            cluster,
            queue_name,
            {% for name in levels %}
                {{ to_held if name in held else to_asked }} * change_{{ name }} as change_{{ name }},
            {% endfor %}
            {{ moment }} as moment
        from amounts
        where {{ condition }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- An instant's changes are taken together, so a run that ends never overlaps one that starts.
changes as materialized (
    select
        cluster,
        queue_name,
        grouping(queue_name) = 1 as is_whole_cluster,
        {% for name in levels %}
            sum(change_{{ name }}) as change_{{ name }},
        {% endfor %}
        moment,
        moment // {{ slot_ms }} as slot
    from run_changes
    group by cluster, moment, rollup (queue_name)
),

all_slots as (
    select * from changes
    union all by name
    select
        {{ whose }},
        slot
    from slots
),

-- A slot opens with all that earlier slots have left running or queued.
openings as (
    select
        {{ whose }},
        {% for name in levels %}
            coalesce(sum(sum(change_{{ name }})) over earlier, 0) as change_{{ name }},
        {% endfor %}
        slot * {{ slot_ms }} as moment,
        slot
    from all_slots
    group by {{ whose }}, slot
    window earlier as (partition by {{ whose }} order by slot rows between unbounded preceding and 1 preceding)
),

opened_changes as (
    select * from openings
    union all
    select * from changes
),

steps as (
    select
        {{ whose }},
        slot,
        moment,
        {% for name in levels %}
            sum(change_{{ name }}) over so_far as {{ name }},
        {% endfor %}
        coalesce(lead(moment) over so_far, (slot + 1) * {{ slot_ms }}) - moment as ms
    from opened_changes
    window so_far as (partition by {{ whose }}, slot order by moment rows between unbounded preceding and current row)
)

select
    slots.date,
    slots.hour,
    slots.cluster,
    slots.queue_name,
    slots.is_whole_cluster,
    sum(ms) / 1e3 as hour_seconds,
    {% for name in levels %}
        max({{ name }}) / 1e3 as peak_{{ name }},
        sum({{ name }} * ms) / sum(ms) / 1e3 as mean_{{ name }},
    {% endfor %}
    to_timestamp(arg_min(moment, (-running_jobs, moment)) filter (where running_jobs > 0) / 1e3)
        as peak_running_jobs_at,
    to_timestamp(arg_min(moment, (-cores, moment)) filter (where cores > 0) / 1e3) as peak_cores_at,
    to_timestamp(arg_min(moment, (-gpus, moment)) filter (where gpus > 0) / 1e3) as peak_gpus_at
from steps
inner join slots on steps.slot = slots.slot and {{ agree('steps', 'slots', whose) }}
-- An opening does not last if something changes at that very instant.
where ms > 0
group by all
having peak_running_jobs + peak_queued_jobs > 0
order by hour
