{% macro hpcpack_tables() %}
-- One row of any export. Exports can hold secrets, so only known properties are kept.
create table if not exists raw.hpcpack_record (
    record_id bigint not null,
    occurrence integer not null,
    load_id integer not null,
    line_number bigint not null,
    cluster varchar not null,
    job_number bigint,  -- 0 for nodes and the cluster.
    kind varchar,  -- job, allocation, task, counters, node or cluster.
    route varchar,  -- history_view, history_cmdlet, api, rest or cmdlet.
    -- A JSON object with one spelling for each name, enum and time. A time without Z is in the load's input zone.
    properties varchar,
    dropped_fields varchar  -- The names of the fields that were not kept.
);
{% endmacro %}
