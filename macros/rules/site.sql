{% macro site_rows(kind) -%}
    select * from {{ source('raw', 'site_row') }} where load_id = {{ site_file_load(kind) }}
{%- endmacro %}

{% macro days_in_force() -%}
    coalesce(start_date, date '0001-01-01') as valid_from,
    coalesce(end_date, date '9999-12-31') as valid_to
{%- endmacro %}

{% macro currency() -%}
    nullif({{ setting('currency') }}, '')
{%- endmacro %}

{% macro unbilled_outcome() -%}
    case when contains({{ setting('unbilled_outcomes') }}, '"' || outcome || '"') then outcome end
{%- endmacro %}

{% macro told_apart(name, code) -%}
    case
        when count(*) over (partition by lower({{ name }})) = 1 or lower({{ name }}) = lower({{ code }}) then {{ name }}
        else {{ name }} || ' (' || {{ code }} || ')'
    end
{%- endmacro %}

{% macro with_refunds(used, unbilled_outcome, refunds) %}
select *, 1 as sign, false as is_adjustment from {{ used }}
union all by name
select *, -1 as sign, true as is_adjustment, 'Not billed: runs that ended as ' || {{ unbilled_outcome }} as reason
from {{ used }}
where {{ setting('unbilled_outcomes') }} <> '[]' and {{ unbilled_outcome }} is not null
union all by name
select *, -1 as sign, true as is_adjustment from {{ refunds }}
{% endmacro %}
