with sightings as (
    select
        cluster,
        host_name,
        first_date,
        last_date
    from {{ ref('int_names__sightings') }}
    {% for fact, names in cluster_facts().items() if 'host' in names %}
        union all
        select
            cluster,
            {{ names.host }},
            date as first_date,
            date as last_date
        from {{ ref(fact) }}
    {% endfor %}
)

select
    {{ member_key('host', 'host_name') }} as host_key,
    cluster,
    host_name,
    min(first_date) as first_seen_date,
    max(last_date) as last_seen_date
from sightings
where host_name is not null
group by cluster, host_name
union all by name
select
    {{ unknown_member_key() }} as host_key,
    'unknown' as host_name
