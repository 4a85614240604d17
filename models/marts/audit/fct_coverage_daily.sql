{% set zone = reporting_zone() %}
{% set long_silence_days = model.config.meta.long_silence_days %}

with ends as (select * from {{ ref('int_coverage__ends') }}),

logged as (
    select
        cluster,
        date,
        sum(runs) as runs,
        sum(core_seconds) as core_seconds,
        sum(runs * days_in_system) / sum(runs) as mean_days_in_system,
        bit_count(bit_or(hour_bits)) as hours
    from ends
    group by cluster, date
),

ages as (
    select
        cluster,
        days_in_system,
        sum(core_seconds) over (partition by cluster order by days_in_system)
        / sum(core_seconds) over (partition by cluster) as share_logged
    from ends
),

-- A run is logged when it ends. This many days after a day, nearly all of its usage is in the log.
delays as (
    select
        cluster,
        cast(min(days_in_system) as integer) as days
    from ages
    where share_logged >= 0.95
    group by cluster
),

in_service as (
    select
        cluster,
        date
    from {{ ref('fct_utilization_daily') }}
    where capacity_cores > 0
),

-- With no capacity to say that it is retired, a cluster is missed for a month after its last record.
expected as (
    select
        clusters.cluster,
        days.date
    from {{ ref('dim_cluster') }} as clusters
    inner join {{ ref('int_calendar__logged_days') }} as days
        on days.date between clusters.first_seen_date and clusters.last_seen_date + 31
    where days.date <= clusters.last_seen_date or clusters.cluster not in (select in_service.cluster from in_service)
    union
    select * from in_service
),

compared as (
    select
        cluster,
        date,
        coalesce(logged.runs, 0) as runs_ended,
        coalesce(logged.hours, 0) as hours_with_ends,
        logged.mean_days_in_system,
        coalesce(median(logged.runs) over nearby, median(logged.runs) over whole_cluster) as usual_runs,
        median(logged.hours) over nearby as usual_hours,
        logged.core_seconds / nullif(median(logged.core_seconds) over nearby, 0) as share_of_usual_work,
        usage.core_seconds / nullif(median(usage.core_seconds) over nearby, 0) as share_of_usual_usage,
        count(*) filter (where logged.runs is null) over alike as empty_days,
        count(*) over alike as all_days,
        coalesce(downtime.core_down_seconds / {{ day_seconds('date', zone) }}, 0) as outage_share
    from expected
    left join logged using (cluster, date)
    left join {{ ref('fct_utilization_daily') }} as usage using (cluster, date)
    left join {{ ref('int_site__downtime') }} as downtime using (cluster, date)
    window
        whole_cluster as (partition by cluster),
        alike as (partition by cluster, isodow(date) > 5),
        nearby as (partition by cluster, isodow(date) > 5 order by date rows between 10 preceding and 10 following)
),

-- A silence is the days between two that have ended runs. One at either end of the logs is open.
silences as (
    select
        *,
        max(date) filter (where runs_ended > 0) over so_far as last_logged_date,
        min(date) filter (where runs_ended > 0) over from_here as next_logged_date,
        case
            when runs_ended = 0
                then
                    coalesce(next_logged_date, max(date) over from_here + 1)
                    - coalesce(last_logged_date, min(date) over so_far - 1) - 1
        end as silent_days,
        last_logged_date is null or next_logged_date is null as is_open,
        -- A cluster that is full of large jobs ends few of them too, so the work must be short as well.
        (
            runs_ended < usual_runs / 4 and usual_runs >= 8
            and coalesce(share_of_usual_work, 0) < 1 / 3 and coalesce(share_of_usual_usage, 0) < 0.8
        )
        or (hours_with_ends < 0.7 * usual_hours and usual_hours >= 22) as is_low,
        last_value(mean_days_in_system ignore nulls) over so_far as recent_days_in_system,
        last_logged_date - cast(least(ceil(2 * recent_days_in_system), 31) as integer) as submitted_from
    from compared
    window
        so_far as (partition by cluster order by date rows between unbounded preceding and current row),
        from_here as (partition by cluster order by date rows between current row and unbounded following)
),

-- The jobs that end on a day were submitted in the days before it, and are missed once later numbers appear.
nearby_absences as (
    select
        silences.cluster,
        silences.date,
        absences.* exclude (cluster, date),
        absences.date >= silences.submitted_from as is_likely
    from silences
    left join delays on silences.cluster = delays.cluster
    inner join {{ ref('int_coverage__absences') }} as absences
        on
            silences.cluster = absences.cluster
            and silences.date >= absences.previous_date
            and absences.date >= silences.submitted_from - coalesce(delays.days, 0)
    where silences.runs_ended = 0 or silences.is_low
),

absences as (
    select
        cluster,
        date,
        bool_and(absent is not distinct from 0) as has_every_number,
        sum(absent - usual_absent) filter (where is_likely) as unusual_absent,
        3 * max(usual_spread) * sqrt(count(*) filter (where is_likely)) as noise,
        max(usual_numbers) as usual_numbers
    from nearby_absences
    group by cluster, date
),

weighed as (
    select
        silences.*,
        coalesce(silences.silent_days >= {{ long_silence_days }}, false) as is_long_silence,
        usual_runs < 5 and empty_days >= greatest(8, all_days / 4) as is_often_empty,
        coalesce(absences.has_every_number, false) as has_every_number,
        -- Past either end of the logs no later number can show a loss. There, the evidence is the silence itself.
        case
            when is_open
                then
                    is_long_silence
                    or silent_days
                    > coalesce(max(silent_days) filter (where not is_open) over (partition by cluster), 0)
            else absences.unusual_absent >= greatest(
                if(is_often_empty, 8, 1), absences.noise, least(absences.usual_numbers, usual_runs) / 2
            )
        end as has_evidence_of_loss
    from silences
    left join absences using (cluster, date)
),

judged as (
    select
        *,
        case
            when runs_ended > 0 and not coalesce(is_low, false) then 'ok'
            when outage_share >= if(runs_ended = 0, 0.5, 0.25) then 'outage'
            when runs_ended > 0 then 'thin'
            when has_evidence_of_loss then 'missing'
            when is_often_empty and not is_long_silence then 'quiet'
            else 'thin'
        end as status,
        status = 'missing' or (status = 'thin' and (is_long_silence or is_open or not has_every_number))
            as may_lack_runs
    from weighed
)

select
    judged.date,
    judged.cluster,
    judged.status,
    cast(judged.runs_ended as bigint) as runs_ended,
    cast(judged.usual_runs as double) as usual_runs,
    cast(judged.hours_with_ends as integer) as hours_with_ends,
    round(judged.outage_share, 6) as outage_share,
    coalesce(
        min(judged.date) filter (where judged.may_lack_runs) over from_here,
        max(judged.date) over from_here + 1
    ) <= judged.date + coalesce(delays.days, 0) as may_be_short
from judged
left join delays on judged.cluster = delays.cluster
window from_here as (partition by judged.cluster order by judged.date rows between current row and unbounded following)
order by judged.date
