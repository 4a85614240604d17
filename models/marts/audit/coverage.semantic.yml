semantic_models:
  - name: coverage
    description: How whole the logs of each cluster are.
    model: ref('fct_coverage_daily')
    primary_entity: logged_day
    entities: []
    defaults: {agg_time_dimension: booked_on}
    dimensions:
      - {name: booked_on, type: time, expr: date, type_params: {time_granularity: day}}
      - {name: cluster, type: categorical, description: The cluster.}
      - name: status
        type: categorical
        description: "What the day looks like: `missing`, `thin`, `outage`, `quiet` or `ok`."
    measures:
      - {name: logged_runs, agg: sum, expr: runs_ended, create_metric: true}
      - {name: expected_runs, agg: sum, expr: usual_runs, create_metric: true}
      - {name: logged_days, agg: count, expr: status, create_metric: true}
      - {name: days_called_missing, agg: sum_boolean, expr: status = 'missing', create_metric: true}
      - {name: days_called_thin, agg: sum_boolean, expr: status = 'thin', create_metric: true}
      - {name: days_called_outage, agg: sum_boolean, expr: status = 'outage', create_metric: true}
      - {name: short_days, agg: sum_boolean, expr: may_be_short, create_metric: true}

metrics:
  - name: runs_ended
    label: Runs logged
    description: Runs that ended on these days.
    type: simple
    type_params: {measure: logged_runs}
  - name: usual_runs
    label: Usual runs
    description: How many usually end on such days.
    type: simple
    type_params: {measure: expected_runs}
  - name: coverage_days
    label: Days judged
    description: How many days there are, counting each cluster's.
    config: {meta: {column: days}}
    type: simple
    type_params: {measure: logged_days}
  - name: missing_days
    label: Missing days
    description: Days with no ended run, and evidence of a loss.
    type: simple
    type_params: {measure: days_called_missing}
  - name: thin_days
    label: Thin days
    description: Days with far fewer jobs than usual.
    type: simple
    type_params: {measure: days_called_thin}
  - name: outage_days
    label: Outage days
    description: Days on which a listed outage explains the lack of runs.
    type: simple
    type_params: {measure: days_called_outage}
  - name: days_that_may_be_short
    label: Days that may be short
    description: >-
      Days that lie so shortly before a gap, or the end of the logs, that some of their hours may not be logged.
    type: simple
    type_params: {measure: short_days}
