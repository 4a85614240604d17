{# The columns of fct_job_run by which the views on it can be grouped. #}
{% macro run_groupings() -%}
    run_key, cluster, scheduler, user_name, group_name, queue_name, account, project, qos, outcome, gpu_type,
    nodes, size_bucket, gpu_bucket, wall_time_bucket, wait_bucket, failed_start_host, user_key, group_key, queue_key,
    sole_host_name
{%- endmacro %}

{# What a run uses, as expressions on fct_job_run. Each is spread over the days that the run covers. #}
{% macro run_amounts() %}
    {{ return({
        'core_seconds': 'core_seconds',
        'gpu_seconds': 'gpu_seconds',
        'cpu_seconds': 'cpu_seconds',
        'wall_seconds': 'wall_seconds',
        'node_seconds': 'nodes * wall_seconds',
        'memory_gib_seconds': 'requested_memory_bytes / 2 ** 30 * wall_seconds',
        'guessed_gpu_seconds': 'case when is_gpu_count_guessed then gpu_seconds end',
        'service_units': 'service_units',
    }) }}
{% endmacro %}

{# A second of one core is 0.000278 service units, and less in kWh, so those need more decimals than seconds do. #}
{% macro decimals_of(amount) -%}
    {{ 12 if amount == 'service_units' or 'kwh' in amount or 'co2e' in amount else 6 }}
{%- endmacro %}

{# The run that counts its job as submitted, started and ended, and the day on which it does. #}
{% macro job_counts() %}
    {{ return({
        'jobs_submitted': {'run': 'attempt = 1', 'date': 'submit_date'},
        'jobs_started': {'run': 'is_first_start', 'date': 'start_date'},
        'jobs_ended': {'run': 'is_last_attempt', 'date': 'end_date'},
    }) }}
{% endmacro %}

{# Whether a run can have anything on the days that are being rebuilt. #}
{% macro touches_changed_days() -%}
    least(submit_date, start_date, end_date) <= {{ last_changed_day() }}
    and greatest(submit_date, start_date, end_date) >= {{ first_changed_day() }}
{%- endmacro %}

{% macro changed_run_days(run_days) -%}
    select * from {{ run_days }}
    where {{ touches_changed_days() }} and date between {{ first_changed_day() }} and {{ last_changed_day() }}
{%- endmacro %}
