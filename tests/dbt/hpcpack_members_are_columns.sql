{% for table in ['job', 'task', 'job_counters', 'node_counters', 'cluster_counters'] %}
-- depends_on: {{ ref('fct_hpcpack_' ~ table) }}
{% endfor %}
with described_columns as (
    select * from duckdb_columns()
    where schema_name = 'marts' and comment <> ''
)

select members.*
from {{ ref('hpcpack_members') }} as members
left join described_columns
    on members.table_name = described_columns.table_name and members.column_name = described_columns.column_name
where (described_columns.column_name is null) <> (members.why_no_value is not null)
