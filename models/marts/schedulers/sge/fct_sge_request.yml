models:
  - name: fct_sge_request
    description: One row per -l request of each Grid Engine record, site-defined resources included.
    config:
      materialized: portable_view
      meta: {refresh_by: job}
    data_tests:
      - unique_together: {arguments: {columns: [sge_event_id, scope, is_hard, resource_name]}}
    columns:
      - name: sge_event_id
        data_type: bigint
        config: {meta: {share: key}}
        description: Joins fct_sge_event.
        data_tests:
          - relationships: {arguments: {to: ref('fct_sge_event'), field: sge_event_id}}
      - name: run_key
        data_type: bigint
        config: {meta: {share: key}}
        description: Joins fct_job_run.
        data_tests:
          - relationships: {arguments: {to: ref('fct_job_run'), field: run_key}}
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: resource_name
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The resource, such as h_rt or gpu.
      - name: requested
        data_type: varchar
        config: {meta: {share: identifying}}
        description: The value as written.
      - name: amount
        data_type: double
        config: {meta: {share: plain}}
        description: The value in bytes, seconds or plain units. NULL if it is text or unlimited.
      - name: is_unlimited
        data_type: boolean
        config: {meta: {share: plain}}
        description: True if the value is INFINITY.
      - name: is_hard
        data_type: boolean
        config: {meta: {share: plain}}
        description: False for a wish made with -soft.
      - name: scope
        data_type: varchar
        config: {meta: {share: plain}}
        description: >-
          The part of the job that it is for, normally global. Open Cluster Scheduler also has master and slave.
      - name: job_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: '{{ doc("job_number") }}'
