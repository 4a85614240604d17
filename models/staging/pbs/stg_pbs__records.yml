models:
  - name: stg_pbs__records
    description: One row per PBS job record, with its id split, quotes removed, and seconds and bytes as numbers.
    columns:
      - name: record_id
        description: Identifies the raw record.
        data_tests: [unique, not_null]

unit_tests:
  - name: ids_durations_and_sizes_in_each_notation
    model: stg_pbs__records
    given:
      - input: source('raw', 'pbs_record')
        rows:
          - {job_number: 1, id: 1.my-srv, resources_used_cput: "30:00", resources_used_mem: "30"}
          - {job_number: 2, id: 2-4.my-srv, resources_used_cput: "1725002", resources_used_mem: 2GB}
          - {job_number: 3, id: "3[].srv", resources_used_cput: "-1:-2:-3", resources_used_mem: 1kw}
          - {job_number: 4, id: "4[0]", resources_used_cput: "100:0:1", resources_used_mem: 5kb}
    expect:
      rows:
        - {array_index: null, is_array_parent: false, used_cpu_seconds: 1800, used_memory_bytes: 30}
        - {array_index: 4, is_array_parent: false, used_cpu_seconds: 1725002, used_memory_bytes: 2147483648}
        - {array_index: null, is_array_parent: true, used_cpu_seconds: null, used_memory_bytes: 8192}
        - {array_index: 0, is_array_parent: false, used_cpu_seconds: 360001, used_memory_bytes: 5120}
