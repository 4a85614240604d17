{% macro levels(runs, bins, keys, weight='1') %}
{% set held = {'running_jobs': '1', 'cores': 'cores', 'gpus': 'gpus', 'memory_gib': 'requested_memory_bytes / 2 ** 30'} %}
{% set asked = {'queued_jobs': '1', 'queued_cores': 'coalesce(requested_cores, cores)', 'queued_gpus': 'requested_gpus'} %}
{% set names = held.keys() | list + asked.keys() | list %}
{% set key_list = keys | join(', ') %}
with spans as not materialized (
    select
        {{ key_list }},
        epoch_ms(queued_at) as queued_ms,
        epoch_ms(coalesce(started_at, ended_at)) as started_ms,
        epoch_ms(ended_at) as ended_ms,
        -- A span of over 1,000 days is damage, and fct_job_run flags it.
        coalesce(started_ms - queued_ms between 1 and 864e8, false) as has_waited,
        coalesce(ended_ms - started_ms between 1 and 864e8, false) as has_run,
        -- Whole thousandths add up exactly, in any order.
        {% for amounts, condition in [(held, 'has_run'), (asked, 'has_waited')] %}
        {% for name, amount in amounts.items() %}
        if({{ condition }} and {{ amount }} between 0 and 1e9, round(1e3 * {{ weight }} * {{ amount }}), 0) as change_{{ name }},
        {% endfor %}
        {% endfor %}
    from {{ runs }}
),

changes as (
    select {{ key_list }}, queued_ms as moment{% for name in asked %}, change_{{ name }}{% endfor %}
    from spans where has_waited
    union all by name
    select
        {{ key_list }}, started_ms as moment
        {%- for name in asked %}, -change_{{ name }} as change_{{ name }}{% endfor %}
        {%- for name in held %}, change_{{ name }}{% endfor %}
    from spans where has_waited or has_run
    union all by name
    select {{ key_list }}, ended_ms as moment{% for name in held %}, -change_{{ name }} as change_{{ name }}{% endfor %}
    from spans where has_run
    -- A bin's bounds are levels too: they rise at its start and fall at its end.
    {% for edge, sign in [('bin_start', ''), ('bin_end', '-')] %}
    union all by name
    select {{ key_list }}, epoch_ms({{ edge }}) as moment,
        {{ sign }}1e0 * epoch_ms(bin_start) as change_from_ms, {{ sign }}1e0 * epoch_ms(bin_end) as change_to_ms
    from {{ bins }}
    {% endfor %}
),

-- All changes of an instant are netted, so a run that ends never overlaps one that starts then.
in_order as (
    select
        {{ key_list }}, moment
        {%- for name in names + ['from_ms', 'to_ms'] %}, coalesce(sum(change_{{ name }}), 0) as change_{{ name }}{% endfor %}
    from changes
    group by all
),

steps as (
    select
        {{ key_list }},
        moment,
        {% for name in names + ['from_ms', 'to_ms'] %}
        sum(change_{{ name }}) over so_far as {{ name }},
        {% endfor %}
        lead(moment) over so_far - moment as ms
    from in_order
    window so_far as (partition by {{ key_list }} order by moment rows unbounded preceding)
)

select
    {{ key_list }},
    to_timestamp(from_ms / 1e3) as bin_start,
    (to_ms - from_ms) / 1e3 as bin_seconds,
    {% for name in names %}
    max({{ name }}) / 1e3 as peak_{{ name }},
    sum({{ name }} * ms) / (to_ms - from_ms) / 1e3 as mean_{{ name }},
    {% endfor %}
    {% for name in ['running_jobs', 'cores', 'gpus'] %}
    to_timestamp(arg_min(moment, (-{{ name }}, moment)) filter ({{ name }} > 0) / 1e3) as peak_{{ name }}_at,
    {% endfor %}
from steps
where to_ms <> 0
group by {{ key_list }}, from_ms, to_ms
{% endmacro %}
