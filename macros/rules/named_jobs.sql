{% macro jobs_that_refunds_name() -%}
    select
        written.line_number,
        runs.job_key,
        any_value(written.task in ('*', '[]')) as is_whole_array,
        any_value(runs.array_index) as array_index,
        min(runs.submit_date) as submit_date,
        min(runs.load_id) as first_load_id
    from (
        select *, concat(parts.a, parts.b, parts.c, parts.d) as task
        from (
            select *, regexp_extract(
                job_id, '^([\d+]+)(?:_(\d+|\*)|\[(\d+|\*)\]|(\[\])|\.(\d+))?(?:\.\D.*)?$', ['id', 'a', 'b', 'c', 'd']
            ) as parts
            from refunds
        )
    ) as written
    inner join runs
        on lower(written.cluster) = lower(runs.cluster)
            and coalesce(nullif(written.parts.id, ''), lower(written.job_id)) = runs.job_id
    where written.task in ('', '*', '[]') or try_cast(written.task as bigint) = runs.array_index
    group by written.line_number, runs.job_key
    -- No refund comes before its job, so a number that is reused later leaves it where it is.
    having coalesce(min(runs.submit_date) <= any_value(written.date), true)
        and bool_or(written.submit_date is null or written.submit_date = runs.submit_date)
{%- endmacro %}
