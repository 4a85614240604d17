with steps as (select * from {{ ref('int_slurm__steps') }})

select
    steps.step_key,
    steps.record_key,
    steps.run_key,
    steps.cluster,
    steps.job_id,
    steps.job_number,
    steps.step_id,
    steps.job_name as step_name,
    steps.state_name as state,
    steps.exit_status,
    steps.exit_signal,
    {{ epoch_to_instant('steps.start_time') }} as start_time,
    {{ epoch_to_instant('steps.end_time') }} as end_time,
    steps.elapsed_seconds,
    coalesce({{ slurm_amount(slurm_tres('steps.alloctres', 'node')) }}, steps.node_count) as nnodes,
    steps.cpus as ncpus,
    steps.task_count as ntasks,
    steps.alloctres as alloc_tres,
    steps.node_list,
    steps.cpu_seconds as total_cpu_seconds,
    {{ slurm_cpu_parts() }},
    steps.max_rss_bytes,
    steps.peak_memory_bytes,
    steps.energy_joules as consumed_energy_joules,
    steps.gpu_utilization_percent,
    {% for kind in ['user', 'group', 'queue'] %}
        {{ member_key(kind, 'steps.job_' ~ kind ~ '_name') }} as {{ kind }}_key,
    {% endfor %}
    {{ local_date(epoch_to_instant('coalesce(steps.end_time, steps.start_time)'), reporting_zone()) }} as date,
    steps.load_id,
    steps.line_number
from steps
