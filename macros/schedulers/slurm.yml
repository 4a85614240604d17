macros:
  - name: slurm_epoch
    description: >-
      Seconds since 1970, from such a number or from ISO text with or without an offset. A local time in the repeated
      hour gets its later reading.
    arguments:
      - {name: text, description: A SQL expression for the text.}
  - name: slurm_leeway
    description: 3600 where a local time also has a reading one hour earlier, else 0.
    arguments:
      - {name: seconds, description: A SQL expression for seconds since 1970.}
  - name: slurm_seconds
    description: >-
      The seconds in a duration that is written [[D-]HH:]MM:SS[.mmm] or as plain seconds. UNLIMITED, INVALID and
      Partition_Limit are NULL.
    arguments:
      - {name: text, description: A SQL expression for the text.}
  - name: slurm_whole
    description: A whole number, which a spreadsheet may have given thousands marks.
    arguments:
      - {name: text, description: A SQL expression for the text.}
  - name: slurm_amount
    description: A number whose K, M, G, T or P is a power of 1024. Counts can have one too.
    arguments:
      - {name: text, description: A SQL expression for the text.}
  - name: slurm_granted_bytes
    description: >-
      The bytes in an amount of memory. Memory that is asked for or allocated is in MiB where it has no unit. What was
      used is in bytes.
    arguments:
      - {name: text, description: A SQL expression for the text.}
  - name: slurm_tres
    description: >-
      The value of one name in a list such as cpu=4,gres/gpu=2. Names match exactly: gres/gpumem is no GPU. Where speed
      matters, give it a column before slurm_amount reads it, which repeats its argument.
    arguments:
      - {name: list, description: A SQL expression for a list of TRES.}
      - {name: name, description: "The name, unquoted."}
  - name: slurm_gpus
    description: >-
      The GPUs in a list of TRES. gres/gpu is the total. Only a site that tracks nothing but types needs their sum.
    arguments:
      - {name: list, description: A SQL expression for a list of TRES.}
  - name: slurm_gres_gpus
    description: >-
      The GPUs in an old GRES list such as gpu:a100:2,gpu(IDX:0). A request is for each node. 7696487 is the number that
      Slurm derives from the name gpu, and some versions print in its place.
    arguments:
      - {name: list, description: A SQL expression for the list.}
  - name: slurm_has_other_gpus
    description: >-
      Whether a list holds a share of a GPU, or something named like a GPU that is neither one nor a reading of its use.
    arguments:
      - {name: list, description: A SQL expression for a list of TRES or GRES.}
  - name: slurm_cpu_seconds
    description: The CPU time that Slurm counted for the row's job or step, or NULL if that is 0.
  - name: slurm_cpu_parts
    description: The two parts of the row's `cpu_seconds`. Where both are 0 and it is not, they were not measured.
  - name: slurm_may_go_on
    description: Whether the same job can run on after a state.
    arguments:
      - {name: state, description: A SQL expression for the state's name.}
  - name: slurm_tables
    description: Creates the scheduler's table in raw.
