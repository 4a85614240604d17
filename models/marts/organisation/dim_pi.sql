with members as (select * from {{ ref('stg_site__membership') }}),

full_names as (select * from {{ ref('stg_site__names') }}),

mentions as (
    select
        coalesce(pi, case when is_from_xdmod then group_name end) as spelling,
        line_number
    from members
    union all by name
    -- As in Open XDMoD, a group that its file leaves out is a PI too.
    select distinct coalesce(group_name, account) as spelling from {{ ref('fct_usage_daily') }}
    where (select bool_or(members.is_from_xdmod) from members)
),

codes as (
    select
        arg_min(mentions.spelling, (mentions.line_number, mentions.spelling)) as pi_code,
        coalesce(max(full_names.full_name), pi_code) as full_name
    from mentions
    left join full_names on lower(mentions.spelling) = full_names.code
    where mentions.spelling is not null
    group by lower(mentions.spelling)
),

named as (
    select
        pi_code,
        {{ told_apart('full_name', 'pi_code') }} as pi
    from codes
),

today as (
    select
        {{ member_key('pi', 'lower(pi_code)') }} as pi_key,
        pi,
        pi_code
    from (
        select * from named
        union all
        select
            min(pi) as pi_code,
            min(pi) as pi
        from {{ ref('stg_site__adjustments') }}
        where lower(pi) not in (select lower(unnest([named.pi_code, named.pi])) from named) and pi is not null
        group by lower(pi)
    ) as all_named
)

select * from today
union all by name
select
    pi_key,
    arg_max(pi, (date, pi)) as pi
from {{ ref('stg_site__statement_lines') }}
where pi is not null and pi_key not in (select today.pi_key from today)
group by pi_key
union all by name
select
    {{ unknown_member_key() }} as pi_key,
    'unknown' as pi
