{% macro setting_defaults() %}
{
    "timezone": "UTC",
    "fiscal_year_start_month": 1,
    "slowdown_floor_seconds": 10,
    "short_run_seconds": 30,
    "idle_cpu_share": 0.1,
    "idle_memory_share": 0.5,
    "currency": "",
    "unbilled_outcomes": []
}
{% endmacro %}
