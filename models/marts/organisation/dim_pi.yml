models:
  - name: dim_pi
    description: >-
      One row for each principal investigator, and one for the unknown PI.
    columns:
      - name: pi_key
        data_type: bigint
        config: {meta: {share: short_key}}
        description: A hash of the code in lower case. -1 is the unknown PI.
        data_tests: [unique, not_null]
      - name: pi
        data_type: varchar
        config: {meta: {share: user}}
        description: The name from the names file, or else the code. Namesakes have their code added.
      - name: pi_code
        data_type: varchar
        config: {meta: {share: user}}
        description: The PI as the membership file writes it. NULL for one that only closed months still have.
