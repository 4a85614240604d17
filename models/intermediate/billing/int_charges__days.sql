with usage as (
    select
        date,
        cluster,
        user_name,
        account,
        queue_name,
    {% for name in ['core_seconds', 'gpu_seconds', 'guessed_gpu_seconds', 'memory_gib_seconds'] %}
        cast(sum({{ exact(name) }}) as double) as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
    from {{ ref('fct_usage_daily') }}
    where date between {{ first_changed_day() }} and {{ last_changed_day() }} or date is null
    group by date, cluster, user_name, account, queue_name
),

lines as ({{ priced('usage', ref('dim_membership'), ref('dim_rate')) }}),

running as (
    select
        *,
        sum(quantity) over (partition by date_trunc('month', date), {{ statement_line() }} order by date) as so_far
    from lines
)

-- A month's line is rounded once, and its days are the differences of its rounded running totals.
select
    date,
    {{ statement_line() }},
    quantity,
    try_cast(try(round(so_far * rate, 2) - round((so_far - quantity) * rate, 2)) as decimal(18, 2)) as amount
from running
order by date
