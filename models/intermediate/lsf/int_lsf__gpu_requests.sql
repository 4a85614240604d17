-- Jobs share few requests, so each is read once.
with requests as (
    select distinct
        cluster,
        {{ lsf_gpu_request() }} as request,
        lower({{ cluster_setting('gpu_resource') }}) as gpu_resource
    from {{ ref('stg_lsf__records') }}
    where {{ is_changed_job() }}
),

amounts as (
    select
        *,
        unnest(regexp_extract_all(request, '\w+ *= *\d{1,6}(?:\.\d+)?(?:/\w+)?')) as pair
    from requests
),

reserved as (
    select distinct
        cluster,
        request,
        trim(split_part(pair, '=', 1)) as resource_name,
        cast(split_part(split_part(pair, '=', 2), '/', 1) as double) as amount,
        split_part(pair, '/', 2) as scope,
        -- The three older names are modes of use, which add up unless the request has a count of its own.
        case
            when resource_name = gpu_resource then 1
            when resource_name = 'ngpus_physical' then 2
            when resource_name in ('ngpus_excl_p', 'ngpus_excl_t', 'ngpus_shared') then 3
        end as preference
    from amounts
    where preference is not null and amount > 0
    qualify preference = min(preference) over (partition by cluster, request)
),

counts as (
    select
        cluster,
        request,
        sum(amount) filter (where scope in ('', 'host')) as gpus_per_host,
        sum(amount) filter (where scope = 'task') as gpus_per_task,
        sum(amount) filter (where scope = 'job') as gpus_per_job,
        -- The log does not say which hosts took which part of a compound request, or which alternative ran.
        contains(request, '*{')
        or count(*) > if(contains(request, '||'), 1, count(distinct resource_name))
        -- Some sites count ngpus_shared in shares, of which a host has many more than it has GPUs.
        or bool_or(resource_name = 'ngpus_shared' and amount > 16) as is_unclear
    from reserved
    group by cluster, request
)

select
    requests.cluster,
    requests.request,
    {% for scope in ['host', 'task', 'job'] %}
        coalesce(counts.gpus_per_{{ scope }}, 0) as gpus_per_{{ scope }},
    {% endfor %}
    coalesce(
        counts.is_unclear, {{ asks_for_gpus('requests.request') }} or regexp_matches(requests.request, 'gpu\w* *>')
    ) as has_uncounted_gpus
from requests
left join counts on requests.cluster = counts.cluster and requests.request = counts.request
where counts.request is not null or has_uncounted_gpus
