{% macro swf_tables() %}
-- A line's 18 numbers as written, with -1 for unknown, and two from the header above it.
create table if not exists raw.swf_record (
    record_id bigint not null,
    occurrence integer not null,
    load_id integer not null,
    line_number bigint not null,
    cluster varchar not null,
    job_number bigint,
    submit_time double,
    wait_time double,
    run_time double,
    allocated_processors double,
    average_cpu_time double,
    used_memory double,
    requested_processors double,
    requested_time double,
    requested_memory double,
    status double,
    user_id double,
    group_id double,
    executable_number double,
    queue_number double,
    partition_number double,
    preceding_job_number double,
    think_time double,
    unix_start_time double,
    max_procs double
);
{% endmacro %}
