models:
  - name: int_sge__cut_records
    description: One row per record that is only the last piece of an attempt, with what the earlier pieces add.
    config:
      materialized: incremental_mart
      meta: {refresh_by: job, scheduler: sge}
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]

unit_tests:
  - name: the_last_piece_gathers_those_of_two_midnights
    model: int_sge__cut_records
    given:
      - input: ref('stg_sge__records')
        format: csv
        rows: |
          record_id,cluster,job_number,is_intermediate,start_time,end_time,ru_wallclock,cpu
          1,a,7,true,1000,2000,0,5
          2,a,7,true,2000,3000,0,6
          3,a,7,false,3000,3500,2500,1
    expect:
      rows:
        - {record_id: 3, is_also_whole: false, start_time: 1000, earlier_cpu: 11}
