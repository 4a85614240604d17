{# A time past the year 2100 is damage, and may not even fit a timestamp. #}
{% macro is_past_calendar(seconds) -%}
    {{ seconds }} >= 4102444800
{%- endmacro %}

{# Schedulers write 0 for an unknown time. #}
{% macro epoch_to_instant(seconds) -%}
    case when {{ seconds }} > 0 and not {{ is_past_calendar(seconds) }} then to_timestamp({{ seconds }}) end
{%- endmacro %}

{% macro seconds_between(earlier, later) -%}
    ((epoch_us({{ later }}) - epoch_us({{ earlier }})) / 1e6)
{%- endmacro %}

{# NULL for NaN, a negative amount, or one that no machine could reach. #}
{% macro measured(amount, below='1e15') -%}
    case when {{ amount }} >= 0 and {{ amount }} < {{ below }} then {{ amount }} end
{%- endmacro %}

{# A cast that fails costs five times one that works, so text that is often empty is not tried. #}
{% macro number_in(text, type='bigint') -%}
    case when {{ text }} <> '' then try_cast({{ text }} as {{ type }}) end
{%- endmacro %}

{# The text before the first separator, or all of it. For a separator that is often absent, faster than split_part. #}
{% macro text_before(text, separator) -%}
    if(contains({{ text }}, '{{ separator }}'), string_split({{ text }}, '{{ separator }}')[1], {{ text }})
{%- endmacro %}

{# The text between the first separator and the next, or NULL if there is none. #}
{% macro text_after(text, separator) -%}
    case when contains({{ text }}, '{{ separator }}') then string_split({{ text }}, '{{ separator }}')[2] end
{%- endmacro %}

{# Sums of doubles depend on their order. Decimals make a table equal its rebuild to the last digit. #}
{% macro exact(amount) -%}
    cast({{ amount }} as decimal(38, 6))
{%- endmacro %}

{# One host of a run's `host_list`, whose entries are joined by +. #}
{% macro host_entry(host_name, cores) -%}
    replace(replace({{ host_name }}, '+', '_'), '*', '_') || coalesce('*' || {{ cores }}, '')
{%- endmacro %}

{% macro host_cores(entry) -%}
    try_cast({{ text_after(entry, '*') }} as integer)
{%- endmacro %}

{# Where a clock repeats midnight, the day starts at the first. So it is found as the end of the day before. #}
{% macro midnight(date, zone) -%}
    timezone({{ zone }}, cast({{ date }} as timestamp) - to_seconds(1)) + to_seconds(1)
{%- endmacro %}

{% macro day_seconds(date, zone) -%}
    {{ seconds_between(midnight(date, zone), midnight(date ~ ' + 1', zone)) }}
{%- endmacro %}

{# How much of the row's run lies before the midnight that starts a date, from 0 to 1. #}
{% macro share_elapsed(date, zone) -%}
    case
        when {{ date }} <= start_date then 0
        when {{ date }} > end_date then 1
        else least(
            {{ seconds_between('started_at', midnight(date, zone)) }}
            / {{ seconds_between('started_at', 'ended_at') }},
            1
        )
    end
{%- endmacro %}

{# A local time in the repeated hour was read as its later instant. Where that falls after `limit`, take the earlier. #}
{% macro in_order_before(instant, limit, zone) -%}
    if(
        {{ instant }} > {{ limit }}
        and timezone({{ zone }}, {{ instant }} - to_seconds(3600)) = timezone({{ zone }}, {{ instant }}),
        {{ instant }} - to_seconds(3600),
        {{ instant }}
    )
{%- endmacro %}

{# The hours of each row's `date`, from its midnight: 23, 24 or 25 of them, and the last may be half a one. #}
{% macro with_hours(days, zone) %}
    select *, least(hour + to_hours(1), day_end) as hour_end
    from (
        select *, day_start + to_hours(unnest(range(cast(ceil({{ seconds_between('day_start', 'day_end') }} / 3600) as integer)))) as hour
        from (select *, {{ midnight('date', zone) }} as day_start, {{ midnight('date + 1', zone) }} as day_end from {{ days }})
    )
{% endmacro %}
