{{ dimension_members('queue', ref('fct_usage_daily'), 'date', 'date') }}
