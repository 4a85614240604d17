with billable as (
    select * from {{ ref('fct_billable_daily') }}
    where job_id is null and (date between {{ first_changed_day() }} and {{ last_changed_day() }} or date is null)
)

select * from ({{ billed('billable', ref('dim_rate')) }})
order by date
