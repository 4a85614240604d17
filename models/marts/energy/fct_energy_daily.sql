select
    date,
    cluster,
    {% for kind in ['user', 'group', 'queue'] %}
        {{ member_key(kind, kind ~ '_name') }} as {{ kind }}_key,
        {{ kind }}_name,
    {% endfor %}
    account,
    qos,
    {% for name in energy_amounts() %}
        cast(sum({{ exact(name) }}) as double) as {{ name }},
    {% endfor %}
    gpu_type
from {{ ref('int_energy__run_days') }}
group by date, cluster, user_name, group_name, queue_name, account, qos, gpu_type
order by date
