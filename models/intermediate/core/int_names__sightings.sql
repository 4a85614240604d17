{% set sources = {'fct_job_host': {'host': 'host_name'}} %}
{% for scheduler, entry in scheduler_registry().items() if scheduler in schedulers_in_use() %}
    {% do sources.update(entry.facts) %}
{% endfor %}

with each_fact as (
    {% for fact, names in sources.items() %}
        select
            cluster,
            {{ job_block() }} as block,
            {% for kind in ['user', 'group', 'queue', 'host'] %}
                cast({{ names.get(kind, 'null') }} as varchar) as {{ kind }}_name,
            {% endfor %}
            min({{ 'start_date' if fact == 'fct_job_host' else 'date' }}) as first_date,
            max({{ 'coalesce(end_date, start_date)' if fact == 'fct_job_host' else 'date' }}) as last_date
        from {{ ref(fact) }}
        where {{ is_changed_job() }}
        group by cluster, block{{ ', grouping sets (' ~ names.values() | join(', ') ~ ')' if names }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    * exclude (first_date, last_date),
    min(first_date) as first_date,
    max(last_date) as last_date
from each_fact
group by all
