with used as not materialized (
    select
        *,
        date as billed_on
    from {{ ref('int_charges__usage') }}
),

signed as not materialized ({{ with_refunds('used', 'unbilled_outcome', ref('fct_refund_daily')) }})

select
    usage.date,
    usage.billed_on,
    usage.cluster,
    usage.user_name,
    coalesce(usage.group_name, members.group_name) as group_name,
    usage.queue_name,
    usage.account,
    usage.qos,
    usage.gpu_type,
    members.person,
    members.pi_key,
    members.pi,
    members.department_key,
    members.department,
    usage.group_name as logged_group,
    usage.unbilled_outcome,
    usage.is_adjustment,
    usage.reason,
    usage.job_id,
    {{ billable_hours('usage.sign * members.share') }}
from signed as usage
inner join {{ ref('dim_membership') }} as members on {{ members_match_usage() }}
