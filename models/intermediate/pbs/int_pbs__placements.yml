models:
  - name: int_pbs__placements
    description: One row per distinct exec_host and exec_vnode, with its hosts, cores and GPUs.
    columns:
      - name: placement_id
        description: Joins a record to its placement.
        data_tests: [unique, not_null]

unit_tests:
  - name: slots_ranges_counts_and_vnodes
    model: int_pbs__placements
    given:
      - input: ref('stg_pbs__records')
        rows:
          - {exec_host: a/0+b/5+a/1}
          - {exec_host: "a/0-15,17+b/3"}
          - {exec_host: a/0*16+a/1*16+b/34}
          - {exec_host: a/1*0, exec_vnode: "(a[0]:ncpus=24:ngpus=2+a[1]:ncpus=24:ngpus=2)"}
    expect:
      rows:
        - {nodes: 2, placed_cores: 3, placed_gpus: null, host_list: a*2+b*1}
        - {nodes: 2, placed_cores: 18, placed_gpus: null, host_list: a*17+b*1}
        - {nodes: 2, placed_cores: 33, placed_gpus: null, host_list: a*32+b*1}
        - {nodes: 1, placed_cores: 48, placed_gpus: 4, host_list: a*48}
