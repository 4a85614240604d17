{{ daily_totals(ref('fct_run_measure'), 'failures') }}
