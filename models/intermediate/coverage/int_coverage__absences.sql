with steps as (
    select
        cluster,
        date,
        numbers,
        numbered_tasks,
        coalesce(lag(date) over in_order, date) as previous_date,
        coalesce(highest_number - lag(highest_number) over in_order, numbers) as given_out
    from {{ ref('int_coverage__numbers') }}
    window in_order as (partition by cluster order by date)
),

-- Numbers that went back were started anew, and tell nothing. Tasks that do not fit got theirs on another day.
counted as (
    select
        *,
        case
            when given_out >= 0
                then greatest(given_out - if(numbered_tasks between 1 and given_out, numbered_tasks, numbers), 0)
        end as absent
    from steps
)

select
    cluster,
    date,
    previous_date,
    absent,
    quantile_disc(absent, 0.5) over whole_cluster as usual_absent,
    quantile_disc(absent, 0.75) over whole_cluster - usual_absent as usual_spread,
    median(numbers) over whole_cluster as usual_numbers
from counted
window whole_cluster as (partition by cluster)
