{{ dimension_members('user', also={'fct_usage_daily': 'date'}) }}
