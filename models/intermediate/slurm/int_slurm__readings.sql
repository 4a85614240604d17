with readings as (
    select * from {{ ref('stg_slurm__readings') }}
    where {{ is_changed_job() }} and step_id is null
),

-- The jobcomp log keeps the first Submit after a resize, where sacct gives the time of the resize.
resizes as (
    select distinct
        cluster,
        job_id,
        submit_time,
        end_time
    from readings
    where route = 'jobcomp' and state_name = 'RESIZING'
),

keyed as (
    select
        readings.* replace (if(resizes.job_id is null, readings.submit_time, readings.start_time) as submit_time),
        coalesce(if(resizes.job_id is null, readings.submit_time, null), readings.start_time, readings.end_time)
            as record_time
    from readings
    left join resizes
        on
            readings.cluster = resizes.cluster
            and readings.job_id = resizes.job_id
            and readings.route = 'jobcomp'
            and readings.submit_time = resizes.submit_time
            and readings.start_time = resizes.end_time
            and (readings.state_name <> 'RESIZING' or readings.end_time > resizes.end_time)
),

-- The few ids that have several Submits, of which at least one depends on a zone.
suspects as (
    select * from keyed
    where
        is_ended
        and (cluster, job_id) in (
            select (timed.cluster, timed.job_id) from keyed as timed
            where timed.is_ended
            group by timed.cluster, timed.job_id
            having min(timed.record_time) < max(timed.record_time) and bool_or(timed.has_local_times)
        )
),

-- A job that scrontab runs every hour has many records that look like shifted copies of each other.
recurring as (
    select
        cluster,
        job_id
    from suspects
    where not {{ slurm_may_go_on('state_name') }}
    group by cluster, job_id, record_time // 86400
    having count(distinct record_time) > least(count(distinct row(load_id, has_local_times)), 3)
),

single_jobs as (
    select * from suspects
    anti join recurring using (cluster, job_id)
),

-- One record in two exports, one of which was read in the wrong zone or hour. Times with a zone are trusted first,
-- then those whose zone was named, then those that were loaded first.
copies as (
    select
        later.record_id,
        later.record_time - arg_min(first.record_time, (first.has_local_times, not first.has_named_zone, first.load_id))
            as zone_shift,
        bool_and(first.has_local_times and first.has_named_zone = later.has_named_zone) as has_doubtful_zone
    from single_jobs as later
    inner join single_jobs as first
        on
            later.cluster = first.cluster
            and later.job_id = first.job_id
            and (later.record_time - first.record_time) % 900 = 0
            and abs(later.record_time - first.record_time) between 900 and 86400 - 900
    where
        later.has_local_times
        and (first.has_local_times, not first.has_named_zone, first.load_id)
        < (later.has_local_times, not later.has_named_zone, later.load_id)
        and later.state_name = first.state_name
        and coalesce(later.user_name = first.user_name or later.has_names <> first.has_names, true)
        -- A change to or from summer time moves the later times of one copy by an hour more.
        {% for time in ['start_time', 'end_time'] %}
            and coalesce(abs(later.{{ time }} - first.{{ time }} - later.record_time + first.record_time), 0)
            in (0, 3600)
        {% endfor %}
        and coalesce(
            later.elapsed_seconds = first.elapsed_seconds,
            abs(later.end_time - later.record_time - first.end_time + first.record_time) in (0, 3600)
        )
        -- A job that is requeued on the hour really has such twins.
        and (
            later.has_ambiguous_times
            or not {{ slurm_may_go_on('later.state_name') }}
            or greatest(later.record_time, first.record_time) - least(later.end_time, first.end_time)
            not between 0 and 300
        )
    group by later.record_id, later.record_time
)

select
    keyed.* replace (
        keyed.record_time - coalesce(copies.zone_shift, 0) as record_time,
        keyed.submit_time - coalesce(copies.zone_shift, 0) as submit_time,
        keyed.eligible_time - coalesce(copies.zone_shift, 0) as eligible_time
    ),
    copies.zone_shift,
    coalesce(copies.has_doubtful_zone, false) as has_doubtful_zone
from keyed
left join copies on keyed.record_id = copies.record_id
