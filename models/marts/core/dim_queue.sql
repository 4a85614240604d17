{{ dimension_members('queue', also={'fct_usage_daily': 'date', 'int_site__capacity': 'null'}) }}
