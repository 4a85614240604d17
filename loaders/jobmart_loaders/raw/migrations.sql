{% macro raw_migrations() %}
-- Each heading below starts the statements that bring a warehouse to that format from the one before.
-- The last heading is the format that this release writes. docs/changing-the-loaders.md says how to add one.

-- FORMAT 1
-- The first release.

-- FORMAT 2
-- A sum of money on a statement has no quantity, and need not have a cluster.
alter table raw.statement_line alter column cluster drop not null;
alter table raw.statement_line alter column quantity drop not null;

-- Format 1 stored the bytes 0x80 to 0x9F as control codes, which are now read as Windows-1252.
-- Rejected and cut lines, and the names of clusters, keep them: record ids are made from those.
set variable codes = (
    select string_agg(chr(cast(code as integer)), '' order by code) from range(128, 160) as codes (code)
    where code not in (129, 141, 143, 144, 157)  -- These have no letter.
);
set variable letters = '€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ';
set variable generated_sql = (
    select string_agg(format(
        $$update raw."{0}" set "{1}" = $$ || case data_type
            when 'VARCHAR' then $$translate("{1}", {2}) where regexp_matches("{1}", {3});$$
            -- json() writes escaped characters out.
            when 'JSON' then $$translate(json("{1}"), {2}) where regexp_matches(json("{1}"), {3});$$
            else $$list_transform("{1}", lambda item: translate(item, {2}))
                where regexp_matches(array_to_string("{1}", ''), {3});$$
        end,
        table_name, column_name, $$getvariable('codes'), getvariable('letters')$$, $$'[\x80-\x9f]'$$
    ), ' ')
    from duckdb_columns()
    where database_name = current_database() and schema_name = 'raw'
        and data_type in ('VARCHAR', 'VARCHAR[]', 'JSON')
        and column_name not in ('cluster', 'named_cluster')
        and (
            ends_with(table_name, '_record') or table_name in ('site_row', 'statement_line')
            or (table_name = 'reject' and column_name = 'reason')
        )
);
{% endmacro %}
