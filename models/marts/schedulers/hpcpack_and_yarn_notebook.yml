exposures:
  - name: notebook_hpc_pack_and_yarn
    type: notebook
    description: notebooks/6-hpc-pack-and-yarn.ipynb
    owner: {name: jobmart}
    depends_on:
      - ref('fct_hpcpack_cluster_counters')
      - ref('fct_hpcpack_job_counters')
      - ref('fct_yarn_application')
      - ref('fct_yarn_resource_seconds')
