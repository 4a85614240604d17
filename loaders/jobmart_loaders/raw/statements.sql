{% macro statement_tables() %}
create table if not exists raw.statement (
    month date not null,
    closed_at timestamptz not null,
    last_load_id integer not null
);
-- What its lines tell. They are never corrected in what they do not. Details are the group, QOS and GPU type.
alter table raw.statement add column if not exists has_details boolean;
alter table raw.statement add column if not exists has_pis boolean;
alter table raw.statement add column if not exists has_hierarchy boolean;

-- The lines of fct_charge_daily as they stood when their month was closed.
create table if not exists raw.statement_line (
    date date not null,
    usage_month date not null,
    cluster varchar,
    department varchar,
    user_name varchar,
    account varchar,
    queue_name varchar,
    resource varchar not null,
    quantity decimal(24, 9),
    rate decimal(18, 9),
    amount decimal(18, 2)
);
-- With a hierarchy, the department's place in it, and the names of the units from the top down to the department.
alter table raw.statement_line add column if not exists department_key bigint;
alter table raw.statement_line add column if not exists levels varchar[];
alter table raw.statement_line add column if not exists pi_key bigint;
alter table raw.statement_line add column if not exists pi varchar;
alter table raw.statement_line add column if not exists group_name varchar;
alter table raw.statement_line add column if not exists qos varchar;
alter table raw.statement_line add column if not exists gpu_type varchar;
alter table raw.statement_line add column if not exists reason varchar;
alter table raw.statement_line add column if not exists job_id varchar;
{% endmacro %}
