sources:
  - name: raw
    description: What the loaders stored. Every mart can be rebuilt from it without the log files.
    # `dbt source freshness` tells when records last arrived. A scheduler that never had any is not stale.
    config:
      freshness:
        warn_after: {count: 2, period: day}
        error_after: {count: 7, period: day}
    tables:
      - name: load
        description: One row per file that was read.
        config:
          loaded_at_query: select max(loaded_at) from raw.load where lines_loaded > 0 and scheduler is not null
      - {name: reject, description: Lines that could not be read., config: {freshness: null}}
      - {name: cluster, description: The clusters that have job records., config: {freshness: null}}
      - {name: cut_line, description: Last lines that had no newline., config: {freshness: null}}
      - name: sge_record
        description: Grid Engine accounting records.
        config:
          loaded_at_query: select coalesce(max(loaded_at), now()) from raw.load where lines_loaded > 0 and scheduler = 'sge'
      - name: pbs_record
        description: PBS accounting records of every type.
        config:
          loaded_at_query: select coalesce(max(loaded_at), now()) from raw.load where lines_loaded > 0 and scheduler = 'pbs'
      - name: hpcpack_record
        description: Rows of HPC Pack's exports.
        config:
          loaded_at_query: select coalesce(max(loaded_at), now()) from raw.load where lines_loaded > 0 and scheduler = 'hpcpack'
      - name: yarn_record
        description: Readings of YARN applications.
        config:
          loaded_at_query: select coalesce(max(loaded_at), now()) from raw.load where lines_loaded > 0 and scheduler = 'yarn'
      - name: slurm_record
        description: Readings of Slurm jobs and steps.
        config:
          loaded_at_query: select coalesce(max(loaded_at), now()) from raw.load where lines_loaded > 0 and scheduler = 'slurm'
      - name: lsf_record
        description: LSF's JOB_FINISH records.
        config:
          loaded_at_query: select coalesce(max(loaded_at), now()) from raw.load where lines_loaded > 0 and scheduler = 'lsf'
      - {name: site_row, description: The rows of every version of the site files., config: {freshness: null}}
      - {name: statement, description: The months that are closed., config: {freshness: null}}
      - {name: statement_line, description: The charges of closed months as they stood then., config: {freshness: null}}
      - {name: change, description: The log of jobs whose records were added or removed., config: {freshness: null}}
