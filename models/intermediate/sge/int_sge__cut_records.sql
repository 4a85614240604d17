{% set same_task %}
    {%- for name in ['task_number', 'pe_taskid', 'hostname', 'submission_time'] %}
        and other.{{ name }} is not distinct from tails.{{ name }}
    {%- endfor %}
{% endset %}

-- In a reporting file, the last line of a job that ran past midnight starts at the last cut and has only
-- the rest of cpu, mem and io, but the whole wall clock.
with tails as (
    select * from {{ ref('stg_sge__records') }}
    where {{ is_changed_job() }} and ru_wallclock > end_time - start_time + 0.5
),

others as (
    select * from {{ ref('stg_sge__records') }}
    where {{ is_changed_job() }}
)

select
    tails.record_id,
    tails.cluster,
    tails.job_number,
    -- The accounting file has the same attempt in one piece.
    bool_or(not other.is_intermediate) as is_also_whole,
    min(other.start_time) as start_time,
    {% for name in ['cpu', 'mem', 'io', 'iow'] %}
        cast(sum(try_cast(other.{{ name }} as decimal(32, 6))) as double) as earlier_{{ name }},
    {% endfor %}
    max(other.maxvmem) as earlier_maxvmem
from tails
inner join others as other
    on
        tails.cluster = other.cluster
        and tails.job_number = other.job_number
        {{ same_task }}
        and tails.start_time > other.start_time
        and if(
            other.is_intermediate,
            other.start_time >= tails.end_time - tails.ru_wallclock - 60,
            tails.end_time = other.end_time and tails.ru_wallclock = other.ru_wallclock
        )
group by tails.record_id, tails.cluster, tails.job_number
