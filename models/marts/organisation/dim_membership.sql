{% set subject = 'cluster, user_name, account, logged_group' %}

with members as (select * from {{ ref('stg_site__membership') }}),

units as (select * from {{ ref('int_org__units') }}),

membership_file as (
    select
        coalesce(bool_or(is_of_group), false) as is_by_group,
        coalesce(bool_or(is_from_xdmod), false) as is_from_xdmod
    from members
),

subjects as (
    select
        *,
        row_number() over (order by {{ subject }}) as subject_id,
        -- Open XDMoD's PI is the group, or the project where the scheduler logs no groups.
        case when is_from_xdmod then coalesce(logged_group, account) end as xdmod_pi
    from (
        select distinct
            usage.cluster,
            usage.user_name,
            usage.account,
            case when membership_file.is_by_group then usage.group_name end as logged_group,
            membership_file.*
        from {{ ref('fct_usage_daily') }} as usage
        cross join membership_file
    )
),

matches as (
    {% for condition in [
        'lower(subjects.user_name) = lower(members.user_name)',
        'members.user_name is null and lower(subjects.account) = lower(members.account)',
        'members.is_of_group and lower(coalesce(subjects.xdmod_pi, subjects.logged_group)) = lower(members.group_name)',
    ] %}
        select
            subjects.subject_id,
            members.*,
            -- What a row names, from what counts for most to what counts for least.
            [members.account is not null, members.user_name is not null, members.cluster is not null] as specificity,
            members.account is null
            or coalesce(lower(subjects.account) = lower(members.account), false) as is_for_account
        from subjects
        inner join members on {{ condition }}
        where members.cluster is null or lower(subjects.cluster) = lower(members.cluster)
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

edges as (
    select
        subject_id,
        date '0001-01-01' as first_date
    from subjects
    union
    select
        subject_id,
        unnest([valid_from, if(valid_to < date '9999-12-31', valid_to + 1, valid_from)]) as first_date
    from matches
    union
    select
        matches.subject_id,
        units.valid_from as first_date
    from matches
    inner join units on lower(matches.department) = units.written
),

-- Stretches in which no row starts or ends, and one with no dates for the usage that has none.
stretches as (
    select
        subject_id,
        first_date,
        coalesce(lead(first_date) over (partition by subject_id order by first_date) - 1, date '9999-12-31')
            as last_date
    from edges
    union all by name
    select subject_id from subjects
),

candidates as (
    select
        stretches.*,
        matches.* exclude (subject_id),
        matches.valid_from <= coalesce(stretches.first_date, date '0001-01-01')
        and matches.valid_to >= coalesce(stretches.last_date, date '9999-12-31') as is_in_force
    from stretches
    left join matches on stretches.subject_id = matches.subject_id
),

settled as (
    select
        subject_id,
        first_date,
        last_date,
        max(specificity) filter (where is_in_force and is_for_account) as specificity,
        -- A login stays its person's outside the dates of their membership, and under any account.
        arg_max(person, (is_in_force, cluster is not null, valid_from, line_number))
        filter (where user_name is not null) as person,
        arg_max(group_name, (candidates.specificity, line_number))
        filter (where is_in_force and is_for_account and not is_of_group) as group_name
    from candidates
    group by subject_id, first_date, last_date
),

shares as (
    select
        settled.* exclude (specificity),
        units.department_key,
        units.department,
        pis.pi_key,
        pis.pi,
        sum(candidates.share) as written_share
    from settled
    inner join subjects on settled.subject_id = subjects.subject_id
    left join candidates
        on
            settled.subject_id = candidates.subject_id
            and settled.first_date is not distinct from candidates.first_date
            and settled.specificity = candidates.specificity
            and candidates.is_in_force
            and candidates.is_for_account
            and candidates.share > 0
    -- Under a tree of accounts, usage that has no other department belongs to its account.
    left join units
        on
            lower(coalesce(candidates.department, subjects.account)) = units.written
            and (candidates.department is not null or units.is_account)
            and coalesce(settled.first_date, date '9999-12-31') between units.valid_from and units.valid_to
    left join {{ ref('dim_pi') }} as pis on lower(coalesce(candidates.pi, subjects.xdmod_pi)) = lower(pis.pi_code)
    group by all
),

full_names as (
    select
        code,
        {{ told_apart('full_name', 'code') }} as full_name
    from (
        select distinct
            code,
            full_name
        from {{ ref('stg_site__names') }}
        where code in (select lower(subjects.user_name) from subjects)
    )
)

select
    {{ subject }},
    subjects.is_by_group,
    lower(subjects.account) as folded_account,
    shares.first_date as valid_from,
    shares.last_date as valid_to,
    coalesce(shares.department_key, {{ unknown_member_key() }}) as department_key,
    shares.department,
    coalesce(shares.pi_key, {{ unknown_member_key() }}) as pi_key,
    shares.pi,
    -- Three times 0.3333333 is a whole too.
    coalesce(written_share / sum(written_share) over stretch, 1) as share,
    row_number() over (stretch order by written_share desc, department asc, pi asc) = 1 as is_main,
    coalesce(full_names.full_name, shares.person, subjects.user_name) as person,
    shares.group_name
from shares
inner join subjects using (subject_id)
left join full_names on lower(coalesce(shares.person, subjects.user_name)) = full_names.code
window stretch as (partition by subject_id, first_date)
