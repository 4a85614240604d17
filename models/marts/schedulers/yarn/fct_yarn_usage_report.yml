models:
  - name: fct_yarn_usage_report
    description: >-
      One row per distinct reading of an application's ApplicationResourceUsageReport. The seconds are running
      totals, so never sum them over readings: filter on is_latest, or use fct_yarn_application.
    config:
      meta: {refresh_by: job, scheduler: yarn}
    columns:
      - name: usage_report_id
        data_type: bigint
        config: {meta: {share: key}}
        description: A hash of the cluster and the reading.
        data_tests: [unique, not_null]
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
      - name: row_time
        data_type: timestamptz
        config: {meta: {share: plain}}
        description: The moment that it describes. NULL if the export does not tell.
      - name: state
        data_type: varchar
        config: {meta: {share: plain}}
        description: The application's state in this reading.
      - name: route
        data_type: varchar
        config: {meta: {share: plain}}
        description: The export that it came from, which is rest, summary, history or status.
      - name: is_latest
        data_type: boolean
        config: {meta: {share: plain}}
        description: True on one reading of each application, its final or newest.
        constraints: [{type: not_null}]
      - name: memory_seconds
        data_type: bigint
        config: {meta: {share: plain}}
        description: MiB allocated times seconds, over all attempts, preempted containers included.
      - name: vcore_seconds
        data_type: bigint
        config: {meta: {share: plain}}
        description: Vcores allocated times seconds, likewise. It is allocation, not CPU use.
      - name: preempted_memory_seconds
        data_type: bigint
        config: {meta: {share: plain}}
        description: The part of memory_seconds that went to preempted containers. Never add the two.
      - name: preempted_vcore_seconds
        data_type: bigint
        config: {meta: {share: plain}}
        description: The part of vcore_seconds that went to preempted containers. Never add the two.
      - name: resource_seconds_map
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The map of all resources as a JSON list. fct_yarn_resource_seconds has the latest as rows.
      - name: preempted_resource_seconds_map
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: The map of preempted resources, likewise.
      - name: queue_usage_percentage
        data_type: double
        config: {meta: {share: plain}}
        description: >-
          Its share of the queue's configured capacity at that moment. It can pass 100, and is 0 after the end.
      - name: cluster_usage_percentage
        data_type: double
        config: {meta: {share: plain}}
        description: Its share of the cluster at that moment. 0 after the end.
      - name: num_used_containers
        data_type: bigint
        config: {meta: {share: plain}}
        description: Containers running at that moment. NULL with no live attempt.
      - name: num_reserved_containers
        data_type: bigint
        config: {meta: {share: plain}}
        description: Always NULL, because no export carries this member.
      - name: used_resources_mb
        data_type: bigint
        config: {meta: {share: plain}}
        description: MiB allocated at that moment. NULL with no live attempt.
      - name: reserved_resources_mb
        data_type: bigint
        config: {meta: {share: plain}}
        description: MiB reserved at that moment. NULL with no live attempt.
      - name: needed_resources_mb
        data_type: bigint
        config: {meta: {share: plain}}
        description: MiB used plus reserved.
      - name: used_resources_vcores
        data_type: bigint
        config: {meta: {share: plain}}
        description: Vcores allocated at that moment. NULL with no live attempt.
      - name: reserved_resources_vcores
        data_type: bigint
        config: {meta: {share: plain}}
        description: Vcores reserved at that moment. NULL with no live attempt.
      - name: needed_resources_vcores
        data_type: bigint
        config: {meta: {share: plain}}
        description: Vcores used plus reserved.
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
        description: The day of row_time in the reporting zone.
        data_tests:
          - relationships: {arguments: {to: ref('dim_date'), field: date}}
      - name: load_id
        data_type: integer
        config: {meta: {share: plain}}
        description: '{{ doc("load_id") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('fct_load'), field: load_id}}
      - name: line_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: '{{ doc("line_number") }}'
        constraints: [{type: not_null}]
