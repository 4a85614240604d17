{{ dimension_members('host', ref('fct_job_host'), 'start_date', 'coalesce(end_date, start_date)') }}
