{{ changed_run_days(ref('fct_run_energy')) }}
union all by name
-- No row of the power file can fit a run with no date.
select
    *,
    energy_joules / 3.6e6 as measured_kwh,
    case when energy_joules is not null then core_seconds end as measured_core_seconds,
    energy_joules * 0 as shared_node_kwh
from {{ ref('int_usage__undated') }}
where is_running
