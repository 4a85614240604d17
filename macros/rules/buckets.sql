{% macro bucket_lists(seed) %}
    select list(label order by lowest) as labels, list(lowest order by lowest) as bounds from {{ seed }}
{% endmacro %}

{% macro bucket_of(amount, buckets) -%}
    {{ buckets }}.labels[len(list_filter({{ buckets }}.bounds, lambda bound: bound <= {{ amount }}))]
{%- endmacro %}
