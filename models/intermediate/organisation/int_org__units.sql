with recursive hierarchy as (select * from {{ ref('stg_site__hierarchy') }}),

mentions as (
    {% for relation, column, condition in [
        ('hierarchy', 'unit', 'true'),
        ('hierarchy', 'parent', 'true'),
        (ref('stg_site__membership'), 'department', 'true'),
        (ref('stg_site__adjustments'), 'department', 'true'),
        (ref('stg_site__statement_lines'), 'department', 'department_key is null'),
    ] %}
        select distinct
            {{ column }} as spelling,
            {{ loop.index }} as rank,
            {{ 'true' if relation is string and relation == 'hierarchy' else 'false' }} as is_in_hierarchy
        from {{ relation }}
        where {{ column }} is not null and {{ condition }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

codes as (
    select
        lower(spelling) as code,
        arg_min(spelling, (rank, spelling)) as spelling,
        bool_or(is_in_hierarchy) as is_in_hierarchy
    from mentions
    group by code
),

-- A unit goes by its latest name on every day, so that a new name splits no total.
latest_names as (
    select
        codes.code,
        codes.spelling,
        coalesce(arg_max(hierarchy.unit_name, (hierarchy.valid_from, hierarchy.line_number)), codes.spelling) as latest,
        coalesce(bool_or(hierarchy.is_account), false) as is_account
    from codes
    left join hierarchy on codes.code = lower(hierarchy.unit)
    where codes.is_in_hierarchy
    group by codes.code, codes.spelling
),

listed as (
    select
        code,
        {{ told_apart('latest', 'spelling') }} as department,
        is_account
    from latest_names
),

-- Other files may call a unit by its name. What they name that is not in the hierarchy stands alone at the top.
units as (
    select * from listed
    union all
    select
        code,
        spelling as department,
        false as is_account
    from codes
    where not is_in_hierarchy and code not in (select lower(listed.department) from listed)
),

edges as (
    select
        code,
        date '0001-01-01' as valid_from
    from units
    union
    select
        lower(unit) as code,
        unnest([valid_from, if(valid_to < date '9999-12-31', valid_to + 1, valid_from)]) as valid_from
    from hierarchy
),

-- Each unit has one row for every day. Outside its dates it has no parent.
links as (
    select
        units.*,
        edges.valid_from,
        coalesce(lead(edges.valid_from) over (partition by units.code order by edges.valid_from) - 1, date '9999-12-31')
            as valid_to,
        (
            select max(lower(hierarchy.parent)) from hierarchy
            where
                lower(hierarchy.unit) = units.code
                and edges.valid_from between hierarchy.valid_from and hierarchy.valid_to
        ) as parent
    from units
    inner join edges on units.code = edges.code
),

places as (
    select
        links.* exclude (parent),
        [code] as codes,
        [department] as levels
    from links
    where parent is null
    union all
    select
        links.* exclude (parent) replace (
            greatest(links.valid_from, places.valid_from) as valid_from,
            least(links.valid_to, places.valid_to) as valid_to
        ),
        list_append(places.codes, links.code) as codes,
        list_append(places.levels, links.department) as levels
    from places
    inner join links
        on places.code = links.parent and places.valid_from <= links.valid_to and places.valid_to >= links.valid_from
),

spellings as (
    select
        code,
        code as written
    from units
    union all
    select
        code,
        lower(department) as written
    from units
    where lower(department) not in (select others.code from units as others)
)

select
    spellings.written,
    {{ member_key('department', 'array_to_string(places.codes, chr(31))') }} as department_key,
    places.*
from places
inner join spellings on places.code = spellings.code
