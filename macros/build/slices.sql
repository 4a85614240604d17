{% macro is_changed_job() -%}
    true /* changed job */
{%- endmacro %}

{% macro is_among_asked_jobs() -%}
    (getvariable('jobmart_jobs') is null or job_number between getvariable('jobmart_jobs')[1] and getvariable('jobmart_jobs')[2])
{%- endmacro %}

{% macro first_changed_day() -%}
    date '0001-01-01' /* first changed day */
{%- endmacro %}

{% macro last_changed_day() -%}
    date '9999-12-31' /* last changed day */
{%- endmacro %}

{% macro asked_day(place, otherwise) -%}
    coalesce(cast(getvariable('jobmart_days') as date[])[{{ place }}], {{ otherwise }})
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
        select min(lowest), max(highest), sum(records) > 100000
        from (select *, sum(records) over (order by lowest) as so_far from blocks)
        group by floor(so_far / {{ var('jobmart_slice_records', 500000) }})
        order by 1
    {% endset %}
    {% set slices = [] %}
    {% for lowest, highest, is_large in run_query(query).rows %}
        {% set in_range = 'job_number between ' ~ lowest ~ ' and ' ~ highest %}
        {% set rows = in_range if after is none
            else in_range ~ ' and (cluster, job_number) in (select cluster, job_number from ' ~ changes
                ~ ' and ' ~ in_range ~ ')' %}
        {# Sorted rows compress better. Straight from a sort, DuckDB would write them on one core. #}
        {% set sorted = 'with sorted as materialized (from (' ~ sql | replace(jobmart.is_changed_job(), rows)
            ~ '\n) order by job_number) from sorted' %}
        {% do slices.append({'sql': sorted, 'rows': rows, 'jobs': [lowest | int, highest | int], 'is_large': is_large}) %}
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
        group by {{ 'block - place, ' if after is not none }}place // 8
    {% endset %}
    {% set slices = [] %}
    {% for first, last in run_query(query).rows %}
        {% set jobs = [first | int * 65536, last | int * 65536 + 65535] %}
        {% do slices.append({
            'sql': sql | replace(jobmart.is_changed_job(), 'job_number between ' ~ jobs | join(' and ')),
            'rows': 'block between ' ~ first ~ ' and ' ~ last,
            'jobs': jobs,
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
    {% set by_month = model.config.meta.refresh_by == 'month' %}
    {% set query %}
        with spans as (
            select *, first_date > 31 + max(last_date) over (
                order by first_date, last_date rows between unbounded preceding and 1 preceding
            ) as is_far
            from (
                {% if after is none %}
                    select date '0001-01-01' as first_date, date '9999-12-31' as last_date
                {% else %}
                    select distinct
                        {{ "cast(date_trunc('month', first_date) as date)" if by_month else 'first_date' }} as first_date,
                        {{ 'last_day(last_date)' if by_month else 'last_date' }} as last_date
                    from build.changed_days
                    where change_id > {{ after }}
                {% endif %}
            )
        ),
        stretches as (
            select min(first_date) as first_date, max(last_date) as last_date
            from (select *, count(*) filter (is_far) over (order by first_date, last_date) as stretch from spans)
            group by stretch
        ),
        starts as (
            select *, first_date as start from stretches
            {% if model.config.meta.get('sorts_runs') %}
                union
                select stretches.*, min(day) from (
                    select first_date, end_date as day, sum(count(*)) over (order by end_date) as so_far
                    from stretches
                    inner join {{ graph.nodes['model.jobmart.fct_job_run'].relation_name }}
                        on end_date between first_date and last_date
                    group by first_date, end_date
                )
                inner join stretches using (first_date)
                where so_far >= {{ var('jobmart_slice_records', 500000) }}
                group by stretches.first_date, stretches.last_date, so_far // {{ var('jobmart_slice_records', 500000) }}
            {% endif %}
        )
        select
            coalesce('date ''' || start || '''', 'cast(null as date)'),
            coalesce(
                'date ''' || coalesce(lead(start) over (partition by first_date order by start) - 1, last_date) || '''',
                'cast(null as date)'
            )
        from starts
        order by start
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
