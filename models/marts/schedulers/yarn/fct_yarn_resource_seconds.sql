with applications as (select * from {{ ref('int_yarn__applications') }}),

keys as (
    select * from {{ ref('fct_yarn_application') }}
    where {{ is_changed_job() }}
),

-- Memory and vcores are in the map and beside it. The figures beside it survive a JSON tool, so they count.
named as (
    select
        *,
        unnest(list_distinct(list_concat(
            [if(memory_seconds is null, null, 'memory-mb'), if(vcore_seconds is null, null, 'vcores')],
            list_transform(list_concat(resources, preempted_resources), lambda resource: nullif(resource.name, ''))
        ))) as resource_name
    from applications
)

select
    keys.application_key,
    keys.run_key,
    keys.cluster,
    keys.application_id,
    keys.job_number,
    named.resource_name,
    case named.resource_name
        when 'memory-mb' then named.memory_seconds
        when 'vcores' then named.vcore_seconds
        else {{ yarn_seconds_of('named.resources', 'named.resource_name') }}
    end as resource_seconds,
    case named.resource_name
        when 'memory-mb' then named.preempted_memory_seconds
        when 'vcores' then named.preempted_vcore_seconds
        else coalesce(
            {{ yarn_seconds_of('named.preempted_resources', 'named.resource_name') }},
            if(named.preempted_vcore_seconds = 0 or {{ yarn_is_whole('named.preempted_resources') }}, 0, null)
        )
    end as preempted_resource_seconds,
    keys.user_key,
    keys.group_key,
    keys.queue_key,
    keys.date
from named
inner join keys on named.application_key = keys.application_key
