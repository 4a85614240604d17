{% set zone = reporting_zone() %}
{% set who = 'cluster, user_name, group_name, queue_name, account' %}
{% set usage = ['core_seconds', 'gpu_seconds', 'cpu_seconds'] %}

with runs as not materialized (
    select
        *,
        coalesce(end_date > start_date, false) as is_spread
    from {{ ref('fct_job_run') }}
    where
        (
            least(submit_date, start_date, end_date) <= {{ last_changed_day() }}
            and greatest(submit_date, start_date, end_date) >= {{ first_changed_day() }}
        )
        or submit_date is null
        or end_date is null
),

alike_runs as (
    select
        {{ who }},
        submit_date,
        start_date,
        end_date,
        count(*) filter (where attempt = 1) as jobs_submitted,
        count(*) filter (where is_first_start) as jobs_started,
        count(*) filter (where is_last_attempt) as jobs_ended,
        {% for name in usage %}
            sum({{ exact(name) }}) filter (where not is_spread) as {{ name }},
        {% endfor %}
        sum({{ exact('wait_seconds') }}) as wait_seconds
    from runs
    group by {{ who }}, submit_date, start_date, end_date
),

run_days as (
    select
        *,
        start_date + cast(unnest(range(end_date - start_date + 1)) as integer) as date
    from runs
    where is_spread
),

-- Midnights are instants in the zone, so days of 23 and 25 hours take their true share.
shares as (
    select
        *,
        {{ share_elapsed('date', zone) }} as share_before,
        {{ share_elapsed('date + 1', zone) }} as share_after
    from run_days
),

bookings as (
    -- Each part is a difference of rounded running totals, so that the parts add up to the run.
    select
        {{ who }},
        {% for name in usage %}
            {{ exact(name ~ ' * share_after') }} - {{ exact(name ~ ' * share_before') }} as {{ name }},
        {% endfor %}
        date
    from shares
    where share_after > share_before
    union all by name
    select
        {{ who }},
        {{ usage | join(', ') }},
        jobs_started,
        wait_seconds,
        coalesce(start_date, end_date) as date
    from alike_runs
    where start_date is not null or coalesce({{ usage | join(', ') }}) is not null
    union all by name
    select
        {{ who }},
        jobs_submitted,
        submit_date as date
    from alike_runs
    where jobs_submitted > 0
    union all by name
    select
        {{ who }},
        jobs_ended,
        end_date as date
    from alike_runs
    where jobs_ended > 0
)

select
    date,
    cluster,
    {% for kind in ['user', 'group', 'queue'] %}
        {{ member_key(kind, kind ~ '_name') }} as {{ kind }}_key,
        {{ kind }}_name,
    {% endfor %}
    account,
    {% for name in usage %}
        cast(sum({{ name }}) as double) as {{ name }},
    {% endfor %}
    {% for name in ['jobs_submitted', 'jobs_started', 'jobs_ended'] %}
        cast(coalesce(sum({{ name }}), 0) as bigint) as {{ name }},
    {% endfor %}
    cast(sum(wait_seconds) as double) as wait_seconds
from bookings
where date between {{ first_changed_day() }} and {{ last_changed_day() }} or date is null
group by date, {{ who }}
order by date
