{{ dimension_members('group', ref('fct_usage_daily'), 'date', 'date') }}
