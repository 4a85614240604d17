{% macro summed_by_host(run_days, amounts) %}
    select
        days.date,
        days.cluster,
        coalesce(days.sole_host_name, hosts.host_name, days.failed_start_host) as host_name,
        {% for name in amounts %}
            {% set share = '1 / hosts.host_count' if name == 'node_seconds' else 'hosts.share' %}
            cast(sum(cast(days.{{ name }} * coalesce({{ share }}, 1) as decimal(38, 12))) as double)
                as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ run_days }} as days
    left join {{ ref('fct_job_host') }} as hosts on days.run_key = hosts.run_key and hosts.host_count > 1
    group by all
    order by days.date
{% endmacro %}
