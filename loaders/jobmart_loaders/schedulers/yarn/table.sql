{% macro yarn_tables() %}
-- One reading of an application. Readings are never replaced: the models choose among them.
create table if not exists raw.yarn_record (
    record_id bigint not null,
    occurrence integer not null,
    load_id integer not null,
    line_number bigint not null,
    cluster varchar not null,
    job_number bigint,
    application_id varchar,
    route varchar,  -- rest, history, summary or status.
    logged varchar,  -- The local time that starts a summary's line.
    fields varchar  -- A JSON object, with the route's own names and any repeated keys.
);
{% endmacro %}
