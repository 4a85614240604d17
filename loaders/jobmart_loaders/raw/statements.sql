{% macro statement_tables() %}
create table if not exists raw.statement (
    month date not null,
    closed_at timestamptz not null,
    last_load_id integer not null
);

-- The lines of fct_charge_daily as they stood when their month was closed.
create table if not exists raw.statement_line (
    date date not null,
    usage_month date not null,
    cluster varchar not null,
    department varchar,
    user_name varchar,
    account varchar,
    queue_name varchar,
    resource varchar not null,
    quantity decimal(24, 9) not null,
    rate decimal(18, 9),
    amount decimal(18, 2)
);
{% endmacro %}
