sources:
  - name: raw
    description: What the loaders stored. Every mart can be rebuilt from it without the log files.
    tables:
      - {name: load, description: One row per file that was read.}
      - {name: reject, description: Lines that could not be read.}
      - {name: cut_line, description: Last lines that had no newline.}
      - {name: sge_record, description: Grid Engine accounting records.}
      - {name: pbs_record, description: PBS accounting records of every type.}
      - {name: hpcpack_record, description: Rows of HPC Pack's exports.}
      - {name: yarn_record, description: Readings of YARN applications.}
      - {name: slurm_record, description: Readings of Slurm jobs and steps.}
      - {name: lsf_record, description: LSF's JOB_FINISH records.}
      - {name: site_row, description: The rows of every version of the site files.}
      - {name: statement, description: The months that are closed.}
      - {name: statement_line, description: The charges of closed months as they stood then.}
      - {name: change, description: The log of jobs whose records were added or removed.}
