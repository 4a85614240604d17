with closed as (select month from {{ ref('stg_site__statements') }}),

frozen as (select * from {{ ref('stg_site__statement_lines') }}),

owed as not materialized (
    select
        *,
        cast(date_trunc('month', date) as date) as usage_month
    from {{ ref('int_charges__days') }}
),

differences as (
    select
        usage_month,
        {{ statement_line() }},
        quantity,
        amount
    from owed
    where usage_month in (select closed.month from closed)
    union all
    select
        usage_month,
        {{ statement_line() }},
        -quantity as quantity,
        -amount as amount
    from frozen
),

corrections as (
    select
        usage_month,
        {{ statement_line() }},
        cast(sum(quantity) as decimal(24, 9)) as quantity,
        cast(sum(amount) as decimal(18, 2)) as amount
    from differences
    group by usage_month, {{ statement_line() }}
    having sum(differences.quantity) <> 0 or sum(differences.amount) <> 0
),

reopenings as (
    select cast(month + interval 1 month as date) as month from closed
    except
    select month from closed
),

lines as (
    select
        *,
        true as is_closed
    from frozen
    union all by name
    select
        owed.*,
        false as is_closed
    from owed
    anti join closed on owed.usage_month = closed.month
    union all by name
    select
        *,
        (
            select min(reopenings.month) from reopenings
            where reopenings.month > corrections.usage_month
        ) as date,
        false as is_closed
    from corrections
)

select
    date,
    usage_month,
    {{ statement_line() }},
    quantity,
    amount,
    coalesce(usage_month < date_trunc('month', date), false) as is_correction,
    is_closed
from lines
