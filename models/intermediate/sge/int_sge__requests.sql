with categories as (
    select distinct category
    from {{ ref('stg_sge__records') }}
    where {{ is_changed_job() }}
),

words as (
    select
        category,
        unnest(string_split(category, ' ')) as word,
        generate_subscripts(string_split(category, ' '), 1) as place
    from categories
),

-- `-soft`, `-hard` and `-scope` hold for the flags that follow them.
flags as (
    select
        category,
        place,
        word as flag,
        lead(word) over in_order as argument,
        lead(word, 2) over in_order as second_argument,
        coalesce(
            last_value(if(word in ('-soft', '-hard', '-scope'), word, null) ignore nulls) over in_order, '-hard'
        ) <> '-soft' as is_hard
    from words
    window in_order as (partition by category order by place)
),

scoped as (
    select
        *,
        coalesce(
            last_value(if(flag = '-scope', argument, null) ignore nulls) over (partition by category order by place),
            'global'
        ) as scope
    from flags
),

pairs as (
    select
        category,
        place,
        scope,
        is_hard,
        unnest(case flag
            when '-l' then string_split(argument, ',')
            when '-pe' then ['-pe=' || second_argument]
            else ['-q=' || argument]
        end) as pair
    from scoped
    where flag in ('-l', '-pe', '-q')
),

requests as (
    select
        category,
        place,
        scope,
        -- A parallel environment is never a wish.
        is_hard or starts_with(pair, '-pe=') as is_hard,
        split_part(pair, '=', 1) as resource_name,
        if(contains(pair, '='), substr(pair, strpos(pair, '=') + 1), 'TRUE') as requested
    from pairs
    where pair <> ''
)

select
    category,
    scope,
    is_hard,
    resource_name,
    requested,
    {{ measured('coalesce(' ~ sge_clock_seconds('requested') ~ ', ' ~ sge_amount('requested') ~ ')', '9e18') }}
        as amount,
    upper(requested) = 'INFINITY' as is_unlimited
from requests
qualify row_number() over (partition by category, scope, is_hard, resource_name order by place desc, requested asc) = 1
