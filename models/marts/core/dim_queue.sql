{{ dimension_members('queue', ref('fct_usage_daily'), 'date', 'date', also_listed_in=ref('int_site__capacity')) }}
