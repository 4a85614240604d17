select
    cluster,
    end_date as date,
    end_date - least(submit_date, start_date, end_date) as days_in_system,
    count(*) as runs,
    sum(cast(core_seconds as hugeint)) as core_seconds,
    bit_or(1 << (epoch_ms(ended_at) // 3600000 % 24)) as hour_bits
from {{ ref('fct_job_run') }}
where end_date between {{ first_changed_day() }} and {{ last_changed_day() }}
group by all
