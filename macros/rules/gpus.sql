{% macro asks_for_gpus(pairs) -%}
    coalesce(len(list_filter(
        regexp_extract_all(lower({{ pairs }}), 'gpu[\w-]*=+([^\s:+,)\]]*)', 1),
        lambda asked: not regexp_full_match(asked, '[0.]*[kmgt]?b?|false|no|none|[fn]')
    )) > 0, false)
{%- endmacro %}

{% macro uncounted_gpus_warning() -%}
    'its GPU request gives no count; if the site names its GPUs in its own way, set gpu_resource'
{%- endmacro %}
