select
    * replace (
        {% for name in ['has_details', 'has_pis', 'has_hierarchy'] %}
            coalesce({{ name }}, false) as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    )
from {{ source('raw', 'statement') }}
