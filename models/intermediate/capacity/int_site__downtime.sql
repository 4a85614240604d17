select
    date,
    cluster,
    fsum({{ seconds_between('started_at', 'ended_at') }} * core_share) as core_down_seconds,
    fsum({{ seconds_between('started_at', 'ended_at') }} * gpu_share) as gpu_down_seconds
from {{ ref('fct_downtime') }}
group by date, cluster
