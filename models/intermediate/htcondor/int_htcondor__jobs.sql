with records as (
    select * from {{ ref('stg_htcondor__records') }}
    where {{ is_changed_job() }}
),

-- A schedd that was restarted can write a job twice, and an export can leave attributes out.
chosen as (
    select arg_max(record_id, (coalesce(entered_current_status, 0), attribute_count, record_id)) as record_id
    from records
    group by cluster, job_number, global_job_id
)

select
    records.*,
    {{ stable_key(["'htcondor'", 'cluster', 'job_number', 'global_job_id']) }} as job_key,
    {{ stable_key(['job_key', "'last'"]) }} as run_key,
    -- Release renames a hold just as removal does, so the last one counts only if the job was still held.
    case
        when hold_reason_code is not null
            then { 'code': hold_reason_code, 'sub_code': hold_reason_sub_code, 'is_memory': is_hold_about_memory }
        when last_job_status = 5
            then {
                'code': last_hold_reason_code,
                'sub_code': last_hold_reason_sub_code,
                'is_memory': is_last_hold_about_memory
            }
    end as hold
from records
semi join chosen using (record_id)
