"""Hold a file of rates or weights against the closed months. Usage that loses its price there would be refunded."""

from collections.abc import Sequence
from typing import Any

from duckdb import DuckDBPyConnection

from jobmart_loaders.site_files.declaration import Loss

_LINE = "cluster, queue_name, qos, gpu_type, account, resource"
# As in the models, the most specific row wins, whole.
_LOST = f"""
    with billed as (
        select date, usage_month, {_LINE}, rate = 0 as is_free
        from raw.statement_line
        where rate is not null and reason is null and lower(cluster) in (select lower(cluster) from raw.cluster)
        -- What a later statement has taken back is billed no longer.
        qualify sum(quantity) over (partition by usage_month, cluster, queue_name, account, resource) > 0
            and quantity > 0
    ), days as (
        -- A correction does not tell its days, so any day of its month that has a row now may be one.
        select distinct {_LINE}, is_free, date > last_day(usage_month) as is_correction, cast(unnest(
            if(is_correction, generate_series(usage_month, last_day(usage_month), interval 1 day), [date])
        ) as date) as day
        from (select distinct * from billed where {{lines}})
    ), winners as (
        select days.*, rates.load_id, rates.line_number, {{value}} as value
        from days inner join raw.site_row as rates
            on lower(days.cluster) = lower(rates.cluster)
            and day between rates.start_date and coalesce(rates.end_date, date '9999-12-31')
        where rates.load_id in ($new, $old)
            and (rates.queue is null or lower(rates.queue) = lower(days.queue_name))
            and (rates.qos is null or lower(rates.qos) = lower(days.qos))
            and (rates.gpu_type is null or lower(rates.gpu_type) = lower(days.gpu_type))
            and (rates.account is null or lower(rates.account) = lower(days.account))
        qualify row_number() over (
            partition by days, rates.load_id
            order by rates.account is null, rates.gpu_type is null, rates.qos is null, rates.queue is null, line_number
        ) = 1
    )
    select day, cluster, queue_name, resource, any_value(line_number) filter (load_id = $new)
    from (from winners union all by name from days)
    group by day, {_LINE}, is_free, is_correction
    having count(value) filter (load_id = $new) = 0
        and ({{is_always_needed}} or count(value) filter (load_id = $old) > 0)
    order by all limit 1"""


def first_lost_price(
    prices: Sequence[str], connection: DuckDBPyConnection, new_load_id: int, old_load_id: int
) -> Loss | None:
    """The first billed day that is unpriced, with the line of the row that covers it but has no such price."""
    own = f"case resource {' '.join(f'when {name!r} then rates.{name}' for name in prices)} end"
    # What was billed as part of a node-hour or a service unit needs no price of its own.
    value = f"coalesce({own}, case when is_free then coalesce(rates.node_hour, rates.service_unit) end)"
    query = _LOST.format(lines="true", value=value, is_always_needed="not is_correction")
    found = connection.execute(query, {"new": new_load_id, "old": old_load_id}).fetchone()
    advice = "Keep the rows of earlier days in the file, or write 0 to make them free."
    return _loss(found[3], found, advice) if found else None


def first_lost_weights(connection: DuckDBPyConnection, new_load_id: int, old_load_id: int) -> Loss | None:
    """The first day whose service units were billed by a row of the old file, and that no row of the new one covers."""
    query = _LOST.format(lines="resource = 'service_unit'", value="rates.rule", is_always_needed="false")
    found = connection.execute(query, {"new": new_load_id, "old": old_load_id}).fetchone()
    return _loss("weights", found, "Keep the rows of earlier days in the file.") if found else None


def _loss(what: str, found: Sequence[Any], advice: str) -> Loss:
    day, cluster, queue, _, line_number = found
    of_queue = f", queue {queue!r}," if queue else ""
    return Loss(
        f"no {what} for cluster {cluster!r}{of_queue} on {day}. "
        f"That was billed in the closed month {day:%Y-%m}, and would be refunded",
        advice,
        line_number,
    )
