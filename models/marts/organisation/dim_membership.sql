{% set subject = 'cluster, user_name, account' %}

with subjects as (
    select
        *,
        row_number() over (order by {{ subject }}) as subject_id
    from (select distinct {{ subject }} from {{ ref('fct_usage_daily') }})
),

members as (select * from {{ ref('stg_site__membership') }}),

matches as (
    {% for condition in [
        'lower(subjects.user_name) = lower(members.user_name)',
        'members.user_name is null and lower(subjects.account) = lower(members.account)',
    ] %}
        select
            subjects.subject_id,
            members.*,
            if(members.account is null, 0, 4) + if(members.user_name is null, 0, 2) + if(members.cluster is null, 0, 1)
                as specificity,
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
        filter (where is_in_force and is_for_account) as group_name
    from candidates
    group by subject_id, first_date, last_date
),

shares as (
    select
        settled.* exclude (specificity),
        candidates.department,
        sum(candidates.share) as written_share
    from settled
    left join candidates
        on
            settled.subject_id = candidates.subject_id
            and settled.first_date is not distinct from candidates.first_date
            and settled.specificity = candidates.specificity
            and candidates.is_in_force
            and candidates.is_for_account
            and candidates.share > 0
    group by all
)

select
    {{ subject }},
    first_date as valid_from,
    last_date as valid_to,
    department,
    -- Three times 0.3333333 is a whole too.
    coalesce(written_share / sum(written_share) over stretch, 1) as share,
    row_number() over (stretch order by written_share desc, department asc) = 1 as is_main,
    coalesce(person, user_name) as person,
    group_name
from shares
inner join subjects using (subject_id)
window stretch as (partition by subject_id, first_date)
