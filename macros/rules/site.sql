{% macro site_rows(kind) -%}
    select * from {{ source('raw', 'site_row') }} where load_id = {{ site_file_load(kind) }}
{%- endmacro %}

{% macro days_in_force() -%}
    coalesce(start_date, date '0001-01-01') as valid_from,
    coalesce(end_date, date '9999-12-31') as valid_to
{%- endmacro %}

{% macro winning_rate(resource) -%}
    case when queue_rates.cluster is null then cluster_rates.{{ resource }} else queue_rates.{{ resource }} end
{%- endmacro %}

{% macro priced(usage, membership, rates) %}
{% set gpu_rate = winning_rate('gpu_hour') %}
{% set withheld = 'case when ' ~ gpu_rate ~ ' is null then 0 else coalesce(usage.guessed_gpu_seconds, 0) end' %}
select * from (
    select
        usage.*,
        members.department,
        unnest(['core_hour', 'gpu_hour', 'memory_gib_hour', 'gpu_hour']) as resource,
        try_cast(members.share / 3600 * unnest([
            usage.core_seconds,
            usage.gpu_seconds - {{ withheld }},
            -- Every job holds memory, so it is a line only while the cluster charges for it.
            case when exists (
                select 1 from {{ rates }} as rates
                where lower(rates.cluster) = lower(usage.cluster) and rates.memory_gib_hour is not null
                    and usage.date between rates.valid_from and rates.valid_to
            ) then usage.memory_gib_seconds end,
            {{ withheld }}
        ]) as decimal(24, 9)) as quantity,
        unnest([
            {{ winning_rate('core_hour') }},
            {{ gpu_rate }},
            {{ winning_rate('memory_gib_hour') }},
            null
        ]) as rate
    from {{ usage }} as usage
    inner join {{ membership }} as members on {{ members_match_usage() }}
    left join {{ rates }} as queue_rates
        on lower(usage.cluster) = lower(queue_rates.cluster) and lower(usage.queue_name) = lower(queue_rates.queue_name)
            and usage.date between queue_rates.valid_from and queue_rates.valid_to
    left join (select * from {{ rates }} where queue_name is null) as cluster_rates
        on lower(usage.cluster) = lower(cluster_rates.cluster)
            and usage.date between cluster_rates.valid_from and cluster_rates.valid_to
)
where quantity > 0
{% endmacro %}

{% macro statement_line() -%}
    cluster, department, user_name, account, queue_name, resource, rate
{%- endmacro %}
