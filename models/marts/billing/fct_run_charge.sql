with lines as ({{ priced(ref('fct_run_daily'), ref('dim_membership'), ref('dim_rate')) }})

select
    lines.date,
    lines.run_key,
    lines.cluster,
    lines.department,
    lines.user_name,
    lines.account,
    lines.queue_name,
    lines.resource,
    lines.rate,
    lines.quantity,
    -- An absurd quantity must not overflow.
    cast(
        cast(case when lines.quantity < 1e9 then lines.quantity end as decimal(38, 9)) * lines.rate as decimal(24, 6)
    ) as amount,
    lines.outcome
from lines
