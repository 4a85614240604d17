{{ dimension_members('group', also={'fct_usage_daily': 'date'}) }}
