{# A dimension of every name that a fact refers to, with the unknown member. #}
{% macro dimension_members(kind, core_fact, first_date, last_date, also_listed_in=none) %}
{% set owner = 'cluster, ' if kind in ('queue', 'host') else '' %}
with sightings as (
    select cluster, {{ kind }}_name, min({{ first_date }}) as first_date, max({{ last_date }}) as last_date
    from {{ core_fact }}
    group by all
    {% for fact, names in documented_facts().items() if kind in names %}
    union all
    select cluster, {{ names[kind] }}, min(date), max(date)
    from {{ ref(fact) }}
    group by all
    {% endfor %}
    {% if also_listed_in %}
    union all
    select cluster, {{ kind }}_name, null, null from {{ also_listed_in }}
    {% endif %}
)

select
    {{ member_key(kind, kind ~ '_name') }} as {{ kind }}_key,
    {{ owner }}{{ kind }}_name,
    min(first_date) as first_seen_date,
    max(last_date) as last_seen_date
from sightings
where {{ kind }}_name is not null
group by {{ owner }}{{ kind }}_name
union all by name
select {{ unknown_member_key() }} as {{ kind }}_key, 'unknown' as {{ kind }}_name
{% endmacro %}

{# One row with a seed's labels and lower bounds as lists, for `bucket_of`. #}
{% macro bucket_lists(seed) %}
    select list(label order by lowest) as labels, list(lowest order by lowest) as bounds from {{ seed }}
{% endmacro %}

{% macro bucket_of(amount, buckets) -%}
    {{ buckets }}.labels[len(list_filter({{ buckets }}.bounds, lambda bound: bound <= {{ amount }}))]
{%- endmacro %}
