sources:
  - name: raw
    tables:
      - name: swf_record
        description: The lines of logs in the Standard Workload Format.
        config:
          freshness: {warn_after: {count: 2, period: day}, error_after: {count: 7, period: day}}
          loaded_at_query: select coalesce(max(loaded_at), now()) from raw.load where lines_loaded > 0 and scheduler = 'swf'
