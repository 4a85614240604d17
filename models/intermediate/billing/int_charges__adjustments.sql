with refunds as (
    select * from {{ ref('fct_billable_daily') }}
    where job_id is not null
),

clusters as (
    select min(cluster) as cluster from {{ ref('dim_membership') }}
    group by lower(cluster)
),

sums as (
    select
        adjustments.* exclude (pi, department) replace (coalesce(clusters.cluster, adjustments.cluster) as cluster),
        units.department_key,
        (
            select arg_max(pis.pi_key, lower(pis.pi_code) = lower(adjustments.pi)) from {{ ref('dim_pi') }} as pis
            where lower(adjustments.pi) in (lower(pis.pi_code), lower(pis.pi))
        ) as pi_key
    from {{ ref('stg_site__adjustments') }} as adjustments
    left join clusters on lower(adjustments.cluster) = lower(clusters.cluster)
    left join {{ ref('int_org__units') }} as units
        on
            lower(adjustments.department) = units.written
            and adjustments.date between units.valid_from and units.valid_to
    where adjustments.job_id is null
),

-- Where all usage of the named payer has one PI, or one department, the sum has it too.
payers as (
    select
        sums.line_number,
        {% for name in ['user_name', 'account'] %}
            min(members.{{ name }}) filter (where sums.{{ name }} is not null) as {{ name }},
        {% endfor %}
        case when count(distinct members.department_key) = 1 then min(members.department_key) end as department_key,
        -- What is given to a whole department is not its only PI's.
        case
            when count(distinct members.pi_key) = 1 and count(coalesce(sums.user_name, sums.account)) > 0
                then min(members.pi_key)
        end as pi_key
    from sums
    inner join {{ ref('dim_membership') }} as members
        on
            sums.date between members.valid_from and members.valid_to
            {% for name in ['cluster', 'user_name', 'account'] %}
                and (sums.{{ name }} is null or lower(sums.{{ name }}) = lower(members.{{ name }}))
            {% endfor %}
            and (sums.pi_key is null or sums.pi_key = members.pi_key)
            and (sums.department_key is null or sums.department_key = members.department_key)
    group by sums.line_number
)

select * from ({{ billed('refunds', ref('dim_rate')) }})
union all by name
select
    sums.date,
    sums.date as billed_on,
    cast(date_trunc('month', sums.date) as date) as usage_month,
    sums.cluster,
    {% for name in ['department_key', 'pi_key'] %}
        coalesce(sums.{{ name }}, payers.{{ name }}, {{ unknown_member_key() }}) as {{ name }},
    {% endfor %}
    coalesce(payers.user_name, sums.user_name) as user_name,
    coalesce(payers.account, sums.account) as account,
    'adjustment' as resource,
    true as is_adjustment,
    sums.reason,
    cast(sum(sums.amount) as decimal(18, 2)) as amount
from sums
left join payers on sums.line_number = payers.line_number
group by all
