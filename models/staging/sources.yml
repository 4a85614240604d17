sources:
  - name: raw
    description: What the loaders stored. Every mart can be rebuilt from it without the log files.
    # `dbt source freshness` tells when records last arrived. Each scheduler's table is declared in its own folder.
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
      - {name: site_row, description: The rows of every version of the site files., config: {freshness: null}}
      - {name: statement, description: The months that are closed., config: {freshness: null}}
      - {name: statement_line, description: The charges of closed months as they stood then., config: {freshness: null}}
      - {name: change, description: The log of jobs whose records were added or removed., config: {freshness: null}}
