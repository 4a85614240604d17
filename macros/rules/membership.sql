{% macro members_match_usage() -%}
    usage.cluster = members.cluster
    and usage.user_name is not distinct from members.user_name
    and usage.account is not distinct from members.account
    and (members.is_by_group is not true or usage.group_name is not distinct from members.logged_group)
    and coalesce(
        usage.date between members.valid_from and members.valid_to,
        usage.date is null and members.valid_from is null
    )
{%- endmacro %}
