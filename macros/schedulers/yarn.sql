{% macro yarn_given(names, keys) -%}
    coalesce({% for name in names %}given[{{ keys.index(name) + 1 }}]{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}

{% macro yarn_resource_seconds(map, text) -%}
    case
        when {{ text }} like '%seconds%'
            then list_transform(string_split({{ text }}, ','), lambda part: struct_pack(
                name := case regexp_extract(part, '\d+ (.*)-', 1)
                    when 'MB' then 'memory-mb' when 'vcore' then 'vcores' else regexp_extract(part, '\d+ (.*)-', 1)
                end,
                seconds := try_cast(regexp_extract(part, '-?\d+') as bigint)
            ))
        when {{ map }} is not null
            then list_transform(regexp_extract_all({{ map }}, '\{[^{}]*"key"[^{}]*\}'), lambda entry: struct_pack(
                name := json_extract_string(try_cast(entry as json), 'key'),
                seconds := try_cast(json_extract_string(try_cast(entry as json), 'value') as bigint)
            ))
    end
{%- endmacro %}

{% macro yarn_seconds_of(resources, name) -%}
    list_max(list_transform(
        list_filter({{ resources }}, lambda resource: resource.name = {{ name }} and resource.seconds >= 0),
        lambda resource: resource.seconds
    ))
{%- endmacro %}

{% macro yarn_is_whole(resources) -%}
    list_has_all(list_transform({{ resources }}, lambda resource: resource.name), ['memory-mb', 'vcores'])
{%- endmacro %}

{% macro yarn_run_key() -%}
    {{ stable_key(["'yarn'", 'cluster', 'application_id']) }}
{%- endmacro %}
