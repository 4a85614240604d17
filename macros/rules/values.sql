{% macro is_past_calendar(seconds) -%}
    {{ seconds }} >= 4102444800
{%- endmacro %}

{% macro epoch_to_instant(seconds) -%}
    case when {{ seconds }} > 0 and not {{ is_past_calendar(seconds) }} then to_timestamp({{ seconds }}) end
{%- endmacro %}

{% macro seconds_between(earlier, later) -%}
    ((epoch_us({{ later }}) - epoch_us({{ earlier }})) / 1e6)
{%- endmacro %}

{% macro measured(amount, below='1e15') -%}
    case when {{ amount }} >= 0 and {{ amount }} < {{ below }} then {{ amount }} end
{%- endmacro %}

{% macro number_in(text, type='bigint') -%}
    case when {{ text }} <> '' then try_cast({{ text }} as {{ type }}) end
{%- endmacro %}

{% macro text_before(text, separator) -%}
    if(contains({{ text }}, '{{ separator }}'), string_split({{ text }}, '{{ separator }}')[1], {{ text }})
{%- endmacro %}

{% macro text_after(text, separator) -%}
    case when contains({{ text }}, '{{ separator }}') then string_split({{ text }}, '{{ separator }}')[2] end
{%- endmacro %}

{% macro exact(amount) -%}
    cast({{ amount }} as decimal(38, {{ decimals_of(amount) }}))
{%- endmacro %}

{% macro host_entry(host_name, cores) -%}
    replace(replace({{ host_name }}, '+', '_'), '*', '_') || coalesce('*' || {{ cores }}, '')
{%- endmacro %}

{% macro host_cores(entry) -%}
    try_cast({{ text_after(entry, '*') }} as integer)
{%- endmacro %}

{% macro midnight(date, zone) -%}
    timezone({{ zone }}, cast({{ date }} as timestamp) - to_seconds(1)) + to_seconds(1)
{%- endmacro %}

{% macro day_seconds(date, zone) -%}
    {{ seconds_between(midnight(date, zone), midnight(date ~ ' + 1', zone)) }}
{%- endmacro %}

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

{% macro in_order_before(instant, limit, zone) -%}
    if(
        {{ instant }} > {{ limit }}
        and timezone({{ zone }}, {{ instant }} - to_seconds(3600)) = timezone({{ zone }}, {{ instant }}),
        {{ instant }} - to_seconds(3600),
        {{ instant }}
    )
{%- endmacro %}

{% macro with_hours(days, zone) %}
    select *, least(hour + to_hours(1), day_end) as hour_end
    from (
        select *, day_start + to_hours(unnest(range(cast(ceil({{ seconds_between('day_start', 'day_end') }} / 3600) as integer)))) as hour
        from (select *, {{ midnight('date', zone) }} as day_start, {{ midnight('date + 1', zone) }} as day_end from {{ days }})
    )
{% endmacro %}
