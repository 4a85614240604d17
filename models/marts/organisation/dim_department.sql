{% set depth = [hierarchy_depth(ref('int_org__units')) | int, 3] | max %}

with today as (
    select distinct
        department_key,
        levels
    from {{ ref('int_org__units') }}
),

-- A closed month keeps a place that the hierarchy no longer has.
places as (
    select * from today
    union all
    select
        department_key,
        arg_max(levels, (date, levels)) as levels
    from {{ ref('stg_site__statement_lines') }}
    where levels is not null and department_key not in (select today.department_key from today)
    group by department_key
    union all
    select
        {{ unknown_member_key() }} as department_key,
        ['unknown'] as levels
)

select
    department_key,
    levels[-1] as department,
    {% for level in range(1, depth + 1) %}
        coalesce(levels[{{ level }}], levels[-1]) as level_{{ level }},
    {% endfor %}
    cast(len(levels) as integer) as depth
from places
