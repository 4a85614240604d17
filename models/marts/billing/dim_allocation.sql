with units as (
    select distinct
        written,
        department
    from {{ ref('int_org__units') }}
),

grants as (
    select
        allocations.* replace (
            first(allocations.account) over (partition by lower(allocations.account) order by allocations.line_number)
                as account,
            coalesce(
                (
                    select min(clusters.cluster) from {{ ref('dim_cluster') }} as clusters
                    where lower(clusters.cluster) = lower(allocations.cluster)
                ),
                allocations.cluster
            ) as cluster,
            coalesce(units.department, allocations.department) as department,
            coalesce(
                (
                    select arg_max(pis.pi, lower(pis.pi_code) = lower(allocations.pi)) from {{ ref('dim_pi') }} as pis
                    where lower(allocations.pi) in (lower(pis.pi_code), lower(pis.pi))
                ),
                allocations.pi
            ) as pi
        )
    from {{ ref('stg_site__allocations') }} as allocations
    left join units on lower(allocations.department) = units.written
)

select
    *,
    {{ stable_key(['lower(account)', 'lower(pi)', 'lower(department)', 'unit'], bits=48) }} as pool_key,
    case when unit = 'money' then {{ currency() }} end as currency
from grants
