models:
  - name: fct_yarn_resource_seconds
    description: >-
      One row per application and resource, from its latest reading. A resource with no row was not used, or was
      lost from the export's map.
    config:
      meta: {refresh_by: job, scheduler: yarn}
    data_tests:
      - unique_together: {arguments: {columns: [application_key, resource_name]}}
    columns:
      - name: application_key
        data_type: bigint
        config: {meta: {share: key}}
        description: Joins fct_yarn_application.
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('fct_yarn_application'), field: application_key}}
      - name: run_key
        data_type: bigint
        config: {meta: {share: key}}
        description: Joins fct_job_run. NULL until the application has ended.
        data_tests:
          - relationships: {arguments: {to: ref('fct_job_run'), field: run_key}}
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: application_id
        data_type: varchar
        config: {meta: {share: plain}}
        description: YARN's id, such as application_1709500000000_0042.
        constraints: [{type: not_null}]
      - name: job_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: The sequence number in the id. It restarts with the ResourceManager.
        constraints: [{type: not_null}]
      - name: resource_name
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: Such as memory-mb, vcores or yarn.io/gpu.
        constraints: [{type: not_null}]
      - name: resource_seconds
        data_type: bigint
        config: {meta: {share: plain}}
        description: The amount allocated times seconds, in the resource's own unit.
      - name: preempted_resource_seconds
        data_type: bigint
        config: {meta: {share: plain}}
        description: The part of that which went to preempted containers.
      - name: user_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("user_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_user'), field: user_key}}
      - name: group_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("group_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_group'), field: group_key}}
      - name: queue_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: '{{ doc("queue_key") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_queue'), field: queue_key}}
      - name: date
        data_type: date
        config: {meta: {share: plain}}
        description: The application's date.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
