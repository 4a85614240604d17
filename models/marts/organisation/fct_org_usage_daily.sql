select
    usage.* replace (
        {% for name in run_amounts() | list + job_counts() | list + ['wait_seconds'] %}
            usage.{{ name }} * members.share as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    ),
    members.person,
    members.pi_key,
    members.pi,
    members.department_key,
    members.department
from {{ ref('fct_usage_daily') }} as usage
inner join {{ ref('dim_membership') }} as members on {{ members_match_usage() }}
