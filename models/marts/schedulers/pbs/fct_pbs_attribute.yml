models:
  - name: fct_pbs_attribute
    description: >-
      One row per Resource_List pair of a PBS job record, and per pair that jobmart does not know, such as a site's
      own keys.
    config:
      materialized: portable_view
      meta:
        refresh_by: job
        # The other attributes include the submit arguments and the environment.
        share_rows: regexp_matches(attribute_name, '^(Resource_List|resources?_[a-z]+)\.')
    data_tests:
      - unique_together: {arguments: {columns: [pbs_event_id, place]}}
    columns:
      - name: pbs_event_id
        data_type: bigint
        config: {meta: {share: key}}
        description: Joins fct_pbs_event.
        data_tests:
          - relationships: {arguments: {to: ref('fct_pbs_event'), field: pbs_event_id}}
      - name: place
        data_type: integer
        config: {meta: {share: plain}}
        description: Numbers the rows of one record.
      - name: cluster
        data_type: varchar
        config: {meta: {share: plain}}
        description: '{{ doc("cluster") }}'
        constraints: [{type: not_null}]
        data_tests:
          - relationships: {arguments: {to: ref('dim_cluster'), field: cluster}}
      - name: job_id
        data_type: bigint
        config: {meta: {share: plain}}
        description: The number in the job's id.
      - name: record_type
        data_type: varchar
        config: {meta: {share: plain}}
        description: The record's type letter.
      - name: attribute_name
        data_type: varchar
        config: {meta: {share: scrubbed}}
        description: >-
          The key as written, such as Resource_List.gpu. NULL for free text. A key such as user is here only if the
          line repeats it.
      - name: attribute_value
        data_type: varchar
        config: {meta: {share: identifying}}
        description: The value or the free text, without its quotes.
      - name: job_number
        data_type: bigint
        config: {meta: {share: plain}}
        description: '{{ doc("job_number") }}'
