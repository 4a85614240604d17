{% set payer = 'date, cluster, lower(account) as account, pi_key, department_key' %}

with pools as (
    select
        pool_key,
        lower(account) as account,
        lower(pi) as pi,
        lower(department) as department,
        unit,
        min(start_date) as first_date,
        max(end_date) as last_date
    from {{ ref('dim_allocation') }}
    group by all
),

-- A unit's grant is for all that lies under it.
departments as (
    select distinct
        department_key,
        lower(unnest(levels)) as department
    from {{ ref('int_org__units') }}
),

holders as (
    select * from pools
    where account is not null
    union all by name
    select
        pools.*,
        pis.pi_key
    from pools
    inner join {{ ref('dim_pi') }} as pis on pools.pi = lower(pis.pi) and pis.pi_code is not null
    union all by name
    select
        pools.*,
        departments.department_key
    from pools
    inner join departments on pools.department = departments.department
),

used as (
    select
        {{ payer }},
        {% for name in ['service_units', 'core_hours', 'gpu_hours'] %}
            cast(sum(cast({{ name }} as decimal(38, 12))) as double) as {{ name }},
        {% endfor %}
        bool_or(billable.service_units is null) as lacks_units
    from {{ ref('fct_billable_daily') }} as billable
    where date >= (select min(pools.first_date) filter (where pools.unit <> 'money') from pools)
    group by all
    {% for charges in ['int_charges__days', 'int_charges__adjustments'] %}
        union all by name
        select
            {{ payer }},
            cast(sum(amount) as double) as money,
            bool_or(amount is null) as lacks_price
        from {{ ref(charges) }}
        where date >= (select min(pools.first_date) filter (where pools.unit = 'money') from pools)
        group by all
    {% endfor %}
),

drawn as (
    {% for name in ['account', 'pi_key', 'department_key'] %}
        select
            holders.pool_key,
            used.date,
            used.cluster,
            case holders.unit
                {% for unit in ['service_units', 'core_hours', 'gpu_hours', 'money'] %}
                    when '{{ unit }}' then used.{{ unit }}
                {% endfor %}
            end as quantity,
            case holders.unit when 'service_units' then used.lacks_units when 'money' then used.lacks_price end
                as is_incomplete
        from used
        inner join holders on used.{{ name }} = holders.{{ name }}
        where used.date between holders.first_date and holders.last_date
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    pool_key,
    date,
    cluster,
    cast(sum(cast(quantity as decimal(38, 12))) as double) as quantity,
    coalesce(bool_or(is_incomplete), false) as is_incomplete
from drawn
group by pool_key, date, cluster
having count(drawn.quantity) > 0 or bool_or(drawn.is_incomplete)
