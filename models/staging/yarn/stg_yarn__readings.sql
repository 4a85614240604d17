{% set texts = {
    'user_name': ['user', 'User'],
    'application_name': ['name', 'Application-Name'],
    'queue': ['queue', 'Queue'],
    'state': ['state', 'appState', 'State'],
    'final_status': ['finalStatus', 'finalAppStatus', 'Final-State'],
    'application_type': ['applicationType', 'type', 'Application-Type'],
    'application_tags': ['applicationTags'],
    'diagnostics': ['diagnostics', 'diagnosticsInfo', 'Diagnostics'],
    'tracking_url': ['trackingUrl', 'Tracking-URL'],
    'am_address': ['amHostHttpAddress', 'appMasterHost', 'host', 'AM Host'],
    'node_label': ['appNodeLabelExpression', 'applicationNodeLabel', 'Application Node Label Expression'],
    'priority_text': ['priority', 'Application Priority'],
    'progress_text': ['progress', 'Progress'],
    'queue_percentage_text': ['queueUsagePercentage'],
    'cluster_percentage_text': ['clusterUsagePercentage'],
    'resource_map': ['resourceSecondsMap'],
    'resource_text': ['resourceSeconds', 'aggregateResourceAllocation', 'Aggregate Resource Allocation'],
    'preempted_map': ['preemptedResourceSecondsMap'],
    'preempted_text': [
        'preemptedResourceSeconds', 'aggregatePreemptedResourceAllocation', 'Aggregate Resource Preempted'
    ],
    'preempted_sizes': ['preemptedResources'],
} %}
{% set counts = {
    'started_ms': ['startedTime', 'startTime', 'Start-Time'],
    'launch_ms': ['launchTime'],
    'finished_ms': ['finishedTime', 'finishTime', 'Finish-Time'],
    'elapsed_ms': ['elapsedTime'],
    'given_memory_seconds': ['memorySeconds'],
    'given_vcore_seconds': ['vcoreSeconds'],
    'given_preempted_memory_seconds': ['preemptedMemorySeconds'],
    'given_preempted_vcore_seconds': ['preemptedVcoreSeconds'],
    'preempted_mb': ['preemptedResourceMB'],
    'preempted_vcores': ['preemptedResourceVCores'],
    'am_containers_preempted': ['numAMContainerPreempted', 'preemptedAMContainers'],
    'other_containers_preempted': ['numNonAMContainerPreempted', 'preemptedNonAMContainers'],
    'total_allocated_containers': ['totalAllocatedContainers'],
    'running_containers': ['runningContainers'],
    'allocated_mb': ['allocatedMB', 'allocatedMemoryMB'],
    'allocated_vcores': ['allocatedVCores', 'allocatedCpuVcores'],
    'reserved_mb': ['reservedMB', 'reservedMemoryMB'],
    'reserved_vcores': ['reservedVCores', 'reservedCpuVcores'],
} %}
{% set keys = (texts.values() | list + counts.values() | list) | sum(start=[]) %}

with source as (
    select
        *,
        -- A list by position, because some keys differ only in case, which a struct's fields cannot.
        json_extract_string(
            fields,
            ['$."{{ keys | join("\"', '$.\"") }}"']
        ) as given
    from {{ source('raw', 'yarn_record') }}
),

named as (
    select
        record_id,
        cluster,
        job_number,
        application_id,
        route,
        logged,
        {% for name, names in texts.items() %}
            nullif({{ yarn_given(names, keys) }}, '') as {{ name }},
        {% endfor %}
        -- YARN writes -1 for "no live attempt", and N/A for unknown.
        {% for name, names in counts.items() %}
            {{ measured('try_cast(rtrim(' ~ yarn_given(names, keys) ~ ", '\"') as bigint)", '9e18') }} as {{ name }},
        {% endfor %}
        load_id,
        line_number
    from source
),

listed as (
    select
        *,
        {{ yarn_resource_seconds('resource_map', 'resource_text') }} as resources,
        {{ yarn_resource_seconds('preempted_map', 'preempted_text') }} as preempted_resources,
        -- A summary is only logged once the application has ended, whatever its state says.
        route = 'summary' or state in ('FINISHED', 'FAILED', 'KILLED') as is_ended
    from named
)

select
    record_id,
    cluster,
    job_number,
    application_id,
    route,
    logged,
    is_ended,
    state,
    final_status,
    application_name,
    application_tags,
    diagnostics,
    {% for name in ['user_name', 'queue', 'application_type', 'tracking_url', 'node_label'] %}
        if({{ name }} in ('N/A', 'null', '<Not set>'), null, {{ name }}) as {{ name }},
    {% endfor %}
    if(am_address in ('N/A', 'null'), null, regexp_replace(am_address, ':\d+$', '')) as am_host,
    try_cast(priority_text as integer) as priority,
    {{ measured("try_cast(rtrim(progress_text, '%') as double)") }} as progress,
    {{ measured('try_cast(queue_percentage_text as double)') }} as queue_usage_percentage,
    {{ measured('try_cast(cluster_percentage_text as double)') }} as cluster_usage_percentage,
    nullif(started_ms, 0) as started_ms,
    launch_ms,
    nullif(finished_ms, 0) as finished_ms,
    elapsed_ms,
    {% for prefix in ['', 'preempted_'] %}
        {{ prefix }}resources,
        coalesce(
            given_{{ prefix }}memory_seconds, {{ yarn_seconds_of(prefix ~ 'resources', "'memory-mb'") }}
        )
            as {{ prefix }}memory_seconds,
        coalesce(given_{{ prefix }}vcore_seconds, {{ yarn_seconds_of(prefix ~ 'resources', "'vcores'") }})
            as {{ prefix }}vcore_seconds,
    {% endfor %}
    coalesce(preempted_mb, try_cast(regexp_extract(preempted_sizes, 'memory:(\d+)', 1) as bigint)) as preempted_mb,
    coalesce(preempted_vcores, try_cast(regexp_extract(preempted_sizes, 'vCores:(\d+)', 1) as bigint))
        as preempted_vcores,
    am_containers_preempted,
    other_containers_preempted,
    total_allocated_containers,
    -- The history server writes 0 in these for an application that it has only stored.
    {% for name in ['running_containers', 'allocated_mb', 'allocated_vcores', 'reserved_mb', 'reserved_vcores'] %}
        if(route = 'history' and is_ended, null, {{ name }}) as {{ name }},
    {% endfor %}
    load_id,
    line_number
from listed
