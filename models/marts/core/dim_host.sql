{{ dimension_members('host', also={'fct_hpcpack_node_counters': 'date'}) }}
