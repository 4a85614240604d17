{{ dimension_members('user', ref('fct_usage_daily'), 'date', 'date') }}
