{# Whether some `name=value` in the text has gpu in its name, and a value other than zero or no. #}
{% macro asks_for_gpus(pairs) -%}
    coalesce(len(list_filter(
        regexp_extract_all(lower({{ pairs }}), 'gpu[\w-]*=+([^\s:+,)\]]*)', 1),
        lambda asked: not regexp_full_match(asked, '[0.]*[kmgt]?b?|false|no|none|[fn]')
    )) > 0, false)
{%- endmacro %}

{# The `data_warning` of a run that asked for GPUs in a way that gives no count. #}
{% macro uncounted_gpus_warning() -%}
    'its GPU request gives no count; if the site names its GPUs in its own way, set gpu_resource'
{%- endmacro %}
