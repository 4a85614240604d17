{{ summed_by_host(ref('int_energy__run_days'), energy_amounts() | list) }}
