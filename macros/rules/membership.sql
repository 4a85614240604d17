{% macro members_match_usage() -%}
    usage.cluster = members.cluster
    and usage.user_name is not distinct from members.user_name
    and usage.account is not distinct from members.account
    and coalesce(
        usage.date between members.valid_from and members.valid_to,
        usage.date is null and members.valid_from is null
    )
{%- endmacro %}
