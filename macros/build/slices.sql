{% macro is_changed_job() -%}
    true /* changed job */
{%- endmacro %}

{% macro first_changed_day() -%}
    date '0001-01-01' /* first changed day */
{%- endmacro %}

{% macro last_changed_day() -%}
    date '9999-12-31' /* last changed day */
{%- endmacro %}

{% macro one_slice(sql, after) %}
    {% if after is not none and not run_query(
        'select 1 from raw.change where change_id > ' ~ after ~ ' and scheduler is not null limit 1'
    ) %}
        {{ return([]) }}
    {% endif %}
    {{ return([{'sql': sql, 'rows': 'true'}]) }}
{% endmacro %}

{% macro changes_after(after) %}
    {% set scheduler = model.config.meta.get('scheduler') %}
    raw.change
    where change_id > {{ after or 0 }} and job_number is not null
    {% if scheduler %} and scheduler = '{{ scheduler }}' {% endif %}
{% endmacro %}

{% macro job_slices(sql, after) %}
    {% set changes = jobmart.changes_after(after) %}
    {% set query %}
        with blocks as (
            select min(job_number) as lowest, max(job_number) as highest, sum(records / {{ jobmart.records_per_run() }}) as records
            from {{ changes }}
            group by job_number // (
                select least({{ var('jobmart_slice_records', 500000) }} // greatest(max(records), 500), 1000) + 1
                from {{ changes }}
            )
        )
        select min(lowest), max(highest)
        from (select *, sum(records) over (order by lowest) as so_far from blocks)
        group by floor(so_far / {{ var('jobmart_slice_records', 500000) }})
        order by 1
    {% endset %}
    {% set slices = [] %}
    {% for lowest, highest in run_query(query).rows %}
        {% set in_range = 'job_number between ' ~ lowest ~ ' and ' ~ highest %}
        {% set rows = in_range if after is none
            else in_range ~ ' and (cluster, job_number) in (select cluster, job_number from ' ~ changes
                ~ ' and ' ~ in_range ~ ')' %}
        {# Sorted rows fill whole row groups, which a checkpoint then need not merge, and they compress better. #}
        {% set sorted = 'select * from (' ~ sql | replace(jobmart.is_changed_job(), rows) ~ '\n) order by job_number' %}
        {% do slices.append({'sql': sorted, 'rows': rows}) %}
    {% endfor %}
    {{ return(slices) }}
{% endmacro %}

{% macro job_block(job_number='job_number') -%}
    ({{ job_number }} >> 16)
{%- endmacro %}

{% macro block_slices(sql, after) %}
    {% set query %}
        select min(block), max(block)
        from (
            select block, row_number() over (order by block) as place
            from (select distinct {{ jobmart.job_block() }} as block from {{ jobmart.changes_after(after) }})
        )
        group by {{ 'block - place, ' if after is not none }}place // 32
    {% endset %}
    {% set slices = [] %}
    {% for first, last in run_query(query).rows %}
        {% set in_range = 'job_number between ' ~ (first | int * 65536) ~ ' and ' ~ (last | int * 65536 + 65535) %}
        {% do slices.append({
            'sql': sql | replace(jobmart.is_changed_job(), in_range), 'rows': 'block between ' ~ first ~ ' and ' ~ last
        }) %}
    {% endfor %}
    {{ return(slices) }}
{% endmacro %}

{% macro log_changed_days(rows, change_id) %}
    {% if model.config.meta.get('dates') %}
        {% set dates = model.config.meta.dates | join(', ') %}
        insert into build.changed_days
        select distinct {{ change_id }}, least({{ dates }}), greatest({{ dates }}) from {{ this }} where {{ rows }};
    {% endif %}
{% endmacro %}

{% macro day_slices(sql, after) %}
    {% if after is none %}
        {{ return(jobmart.one_slice(sql, after)) }}
    {% endif %}
    {% set by_month = model.config.meta.refresh_by == 'month' %}
    {% set query %}
        with spans as (
            select *, first_date > 31 + max(last_date) over (
                order by first_date, last_date rows between unbounded preceding and 1 preceding
            ) as is_far
            from (
                select distinct
                    {{ "cast(date_trunc('month', first_date) as date)" if by_month else 'first_date' }} as first_date,
                    {{ 'last_day(last_date)' if by_month else 'last_date' }} as last_date
                from build.changed_days
                where change_id > {{ after }}
            )
        )
        select
            coalesce('date ''' || min(first_date) || '''', 'cast(null as date)'),
            coalesce('date ''' || max(last_date) || '''', 'cast(null as date)')
        from (select *, count(*) filter (is_far) over (order by first_date, last_date) as stretch from spans)
        group by stretch
    {% endset %}
    {% set slices = [] %}
    {% for first, last in run_query(query).rows %}
        {% do slices.append({
            'sql': sql | replace(jobmart.first_changed_day(), first) | replace(jobmart.last_changed_day(), last),
            'rows': 'date between ' ~ first ~ ' and ' ~ last ~ ' or date is null',
        }) %}
    {% endfor %}
    {{ return(slices) }}
{% endmacro %}

{% macro records_per_run() -%}
    coalesce(
        (
            select 250 / (sum(whole_bytes) / sum(greatest(whole_lines, lines_read, 1))) as runs from raw.load as loads
            where loads.scheduler = change.scheduler having runs < 0.05 and sum(whole_bytes) > 0
        ),
        {{ jobmart.scheduler_trait('records_per_run') }}
    )
{%- endmacro %}
