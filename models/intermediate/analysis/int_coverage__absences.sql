with steps as (
    select
        cluster,
        date,
        numbers,
        coalesce(lag(date) over in_order, date) as previous_date,
        coalesce(highest_number - lag(highest_number) over in_order, numbers) as given_out
    from {{ ref('int_coverage__numbers') }}
    window in_order as (partition by cluster order by date)
),

-- Numbers that went back were started anew, and tell nothing.
absences as (
    select
        *,
        case when given_out >= 0 then greatest(given_out - numbers, 0) end as absent,
        quantile_disc(absent, 0.5) over whole_cluster as usual_absent,
        quantile_disc(absent, 0.75) over whole_cluster as high_absent,
        median(numbers) over whole_cluster as usual_numbers
    from steps
    window whole_cluster as (partition by cluster)
),

-- The jobs of a lost day were submitted on it or the day before, and are missed once later numbers appear.
days as (
    select
        *,
        previous_date + cast(unnest(range(date - previous_date + 2)) as integer) as affected_date
    from absences
)

select
    cluster,
    affected_date as date,
    bool_and(absent is not distinct from 0) as has_every_number,
    sum(absent - usual_absent) as unusual_absent,
    3 * max(high_absent - usual_absent) as noise,
    max(usual_numbers) as usual_numbers
from days
group by cluster, affected_date
