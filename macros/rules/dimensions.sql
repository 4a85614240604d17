{# A dimension of every name that a fact refers to, with the unknown member. `also` has each further relation's date. #}
{% macro dimension_members(kind, also) %}
{% set owner = 'cluster, ' if kind in ('queue', 'host') else '' %}
with sightings as (
    select cluster, {{ kind }}_name, first_date, last_date from {{ ref('int_names__sightings') }}
    {% for relation, date in also.items() %}
    union all
    select cluster, {{ kind }}_name, {{ date }}, {{ date }} from {{ ref(relation) }}
    {% endfor %}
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
