{% macro site_tables() %}
-- Every version of every site file. The last load of a kind is in force.
create table if not exists raw.site_row (
    load_id integer not null,
    line_number bigint not null,
    cells json not null,  -- As written, by heading. The columns below are what they were read as.
    cluster varchar,
    queue varchar,
    "user" varchar,
    account varchar,
    department varchar,
    person varchar,
    "group" varchar,
    share decimal(19, 18),
    start_date date,
    end_date date,
    start_time varchar,  -- ISO 8601, with an offset only if the file gave one.
    end_time varchar,
    cores bigint,
    gpus double,
    memory_gib double,
    core_hour decimal(18, 9),
    gpu_hour decimal(18, 9),
    memory_gib_hour decimal(18, 9)
);
{% endmacro %}
