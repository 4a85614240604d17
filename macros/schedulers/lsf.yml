macros:
  - name: lsf_gpu_request
    description: >-
      The row's request in which to look for GPUs. The effective request has the queue's defaults and only the chosen
      alternative, so it counts if it names GPUs.
  - name: lsf_tables
    description: Creates the scheduler's table in raw.
