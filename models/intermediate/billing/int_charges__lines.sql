{% set line = 'usage_month, ' ~ statement_line() %}
{% set unknown = unknown_member_key() %}
{% set origin = 'usage_month, reason, job_id' %}
{% set untold = {'pi_key': 'has_pis', 'group_name': 'has_details', 'qos': 'has_details', 'gpu_type': 'has_details'} %}

with closed as (select * from {{ ref('stg_site__statements') }}),

units as (select * from {{ ref('int_org__units') }}),

pis as (select * from {{ ref('dim_pi') }}),

-- A line that was frozen with no hierarchy takes its department's place in today's.
frozen as not materialized (
    select
        lines.* exclude (department, levels, pi) replace (
            coalesce(lines.pi_key, {{ unknown }}) as pi_key,
            coalesce(lines.department_key, units.department_key, {{ unknown }}) as department_key
        )
    from {{ ref('stg_site__statement_lines') }} as lines
    left join units
        on
            case when lines.department_key is null then lower(lines.department) end = units.written
            and least(lines.date, last_day(lines.usage_month)) between units.valid_from and units.valid_to
),

owed as not materialized (
    select * exclude (billed_on) from {{ ref('int_charges__days') }}
    union all by name
    select
        billed_on as date,
        {{ line }},
        {{ line_details() }},
        cast(sum(quantity) as decimal(24, 9)) as quantity,
        cast(sum(amount) as decimal(18, 2)) as amount
    from {{ ref('int_charges__adjustments') }}
    group by all
),

both_sides as (
    {% for side, sign in [('owed', 1), ('frozen', -1)] %}
        select
            {{ line }},
            {{ line_details() }},
            {{ sign }} as sign,
            min(date) as first_date,
            max(date) as last_date,
            {{ sign }} * sum(quantity) as quantity,
            {{ sign }} * sum(amount) as amount
        from {{ side }}
        where cast(date_trunc('month', date) as date) in (select closed.month from closed)
        group by all
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- A month, or a refund, is compared only in what the statement that first had it told.
told as (
    select
        {% for name in ['has_details', 'has_pis', 'has_hierarchy'] %}
            arg_min(closed.{{ name }}, closed.month) as {{ name }},
        {% endfor %}
        {{ origin }}
    from both_sides
    inner join closed on date_trunc('month', both_sides.first_date) = closed.month
    where both_sides.sign < 0
    group by all
),

places as (
    select distinct
        department_key,
        code
    from units
),

compared as (
    select
        both_sides.*,
        told.* exclude ({{ origin }}),
        places.code,
        at_months_end.department_key as last_department_key
    from both_sides
    left join told on {{ agree('both_sides', 'told', origin) }}
    left join places on both_sides.department_key = places.department_key
    left join units as at_months_end
        on
            places.code = at_months_end.written
            and last_day(both_sides.usage_month) between at_months_end.valid_from and at_months_end.valid_to
),

differences as (
    select
        {{ line }},
        {{ line_details() }},
        max(last_date) as last_date,
        cast(sum(quantity) as decimal(24, 9)) as quantity,
        cast(sum(amount) as decimal(18, 2)) as amount
    from (
        select
            * replace (
                {% for name, flag in untold.items() %}
                    case when {{ flag }} is not false then {{ name }} end as {{ name }},
                {% endfor %}
                coalesce(case when not has_hierarchy then last_department_key end, department_key) as department_key
            )
        from compared
    )
    group by all
),

-- Splitting a line further can move its rounding by a cent, which is no reason to correct it.
corrections as (
    select * from differences
    qualify
        (abs(sum(quantity) over (partition by {{ line }})) > 1e-6 or resource = 'adjustment')
        and (abs(quantity) > 1e-6 or amount <> 0)
),

reopenings as (
    select cast(month + interval 1 month as date) as month from closed
    except
    select month from closed
),

of_closed_months as (
    select
        *,
        true as is_closed
    from frozen
    union all by name
    select
        * exclude (last_date),
        (
            select min(reopenings.month) from reopenings
            where reopenings.month > corrections.last_date
        ) as date,
        false as is_closed
    from corrections
),

-- What a statement did not tell is filled in where today's lines agree on it: those of the department, or else all.
{% set whose = origin ~ ', cluster, user_name, account, queue_name' %}
agreed as (
    select
        {{ whose }},
        code,
        {% for name, flag in untold.items() %}
            case
                when not bool_or({{ flag }}) and count({{ name }}) = count(*) and min({{ name }}) = max({{ name }})
                    then min({{ name }})
            end as {{ name }},
        {% endfor %}
        grouping(code) = 1 as is_of_all
    from compared
    where sign > 0 and (not has_details or (not has_pis and (select count(pis.pi_code) from pis) > 0))
    group by grouping sets (({{ whose }}, code), ({{ whose }}))
)

select
    lines.* replace (
        {% for name in line_details().split(', ') %}
            coalesce(lines.{{ name }}, own.{{ name }}, others.{{ name }}) as {{ name }},
        {% endfor %}
        coalesce(nullif(lines.pi_key, {{ unknown }}), own.pi_key, others.pi_key, {{ unknown }}) as pi_key
    )
from of_closed_months as lines
left join places on lines.department_key = places.department_key
left join agreed as own
    on {{ agree('lines', 'own', whose) }} and places.code is not distinct from own.code and not own.is_of_all
left join agreed as others on {{ agree('lines', 'others', whose) }} and others.is_of_all
union all by name
select
    owed.*,
    false as is_closed
from owed
anti join closed on date_trunc('month', owed.date) = closed.month
