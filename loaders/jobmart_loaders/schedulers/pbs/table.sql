{% macro pbs_tables() %}
-- Values are as written, quotes included. A key's column is its name in lower case, with _ for a dot.
create table if not exists raw.pbs_record (
    record_id bigint not null,
    occurrence integer not null,
    load_id integer not null,
    line_number bigint not null,
    cluster varchar not null,
    job_number bigint,  -- NULL on licence and reservation records.
    stamp timestamp,
    record_type varchar,
    id varchar,
    "user" varchar,
    "group" varchar,
    account varchar,
    project varchar,
    jobname varchar,
    queue varchar,
    owner varchar,
    requestor varchar,
    ctime bigint,
    qtime bigint,
    etime bigint,
    "start" bigint,
    "end" bigint,
    exec_host varchar,
    exec_vnode varchar,
    session varchar,
    exit_status varchar,
    run_count varchar,
    eligible_time varchar,
    total_execution_slots varchar,
    resources_used_cpupercent varchar,
    resources_used_cput varchar,
    resources_used_mem varchar,
    resources_used_ncpus varchar,
    resources_used_vmem varchar,
    resources_used_walltime varchar,
    resource_list varchar,  -- The Resource_List pairs, one to a line.
    other_pairs varchar,  -- All other pairs, repeated keys and free text, one to a line.
    layout varchar  -- The column that each pair went to, in the order written.
);
{% endmacro %}
