-- The totals of a mart that is behind look right and are not.
-- depends_on: {{ ref('fct_usage_daily') }} {{ ref('fct_job_host') }}
select
    name as mart,
    watermark,
    (select max(change.change_id) from {{ source('raw', 'change') }} as change) as last_change
from build.model
where watermark < last_change and name in ('fct_job_run', 'fct_usage_daily', 'fct_job_host')
