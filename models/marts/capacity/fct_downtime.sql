{% set zone = reporting_zone() %}

with days as (
    select
        date,
        {{ midnight('date', zone) }} as day_start,
        {{ midnight('date + 1', zone) }} as day_end
    from {{ ref('int_calendar__logged_days') }}
),

pieces as (
    select
        days.date,
        clusters.cluster,
        outages.cores,
        outages.gpus,
        greatest(outages.started_at, days.day_start) as started_at,
        least(outages.ended_at, days.day_end) as ended_at
    from {{ ref('stg_site__outages') }} as outages
    inner join days on outages.started_at < days.day_end and outages.ended_at > days.day_start
    inner join {{ ref('dim_cluster') }} as clusters on lower(outages.cluster) = lower(clusters.cluster)
),

edges as (
    select distinct
        date,
        cluster,
        unnest([started_at, ended_at]) as moment
    from pieces
),

stretches as (
    select
        *,
        lead(moment) over (partition by date, cluster order by moment) as next_moment
    from edges
)

-- Outages that overlap add up, to no more than the cluster has.
select
    stretches.date,
    stretches.cluster,
    stretches.moment as started_at,
    stretches.next_moment as ended_at,
    case
        when bool_or(pieces.cores is null) or sum(pieces.cores) >= capacity.cores then 1
        else coalesce(sum(pieces.cores) / capacity.cores, 0)
    end as core_share,
    case
        when core_share = 1 or sum(pieces.gpus) >= capacity.gpus then 1
        else coalesce(sum(pieces.gpus) / capacity.gpus, 0)
    end as gpu_share
from stretches
inner join pieces
    on
        stretches.date = pieces.date
        and stretches.cluster = pieces.cluster
        and stretches.moment >= pieces.started_at
        and stretches.moment < pieces.ended_at
left join {{ ref('int_site__capacity') }} as capacity
    on
        stretches.cluster = capacity.cluster
        and capacity.queue_name is null
        and stretches.date between capacity.valid_from and capacity.valid_to
group by stretches.date, stretches.cluster, stretches.moment, stretches.next_moment, capacity.cores, capacity.gpus
