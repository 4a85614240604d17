"""Hold a rates file against the closed months. Usage that loses its price there would be refunded."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from jobmart_loaders.site_files.declaration import Loss

# As in the models, a queue's row wins over its cluster's, whole.
_UNPRICED = """
    with billed as (
        select date, usage_month, cluster, queue_name, resource
        from raw.statement_line
        where rate is not null and lower(cluster) in (select lower(cluster) from raw.cluster)
        -- What a later statement has taken back is billed no longer.
        qualify sum(quantity) over (partition by usage_month, cluster, queue_name, resource) > 0 and quantity > 0
    ), days as (
        -- A correction does not tell its days, so any day of its month that has a rate now may be one.
        select distinct cluster, queue_name, resource, date > last_day(usage_month) as is_correction, cast(unnest(
            if(is_correction, generate_series(usage_month, last_day(usage_month), interval 1 day), [date])
        ) as date) as day
        from (select distinct * from billed)
    ), winners as (
        select days.*, rates.load_id, rates.line_number,
            case resource {prices} end as rate
        from days inner join raw.site_row as rates
            on lower(days.cluster) = lower(rates.cluster)
            and day between rates.start_date and coalesce(rates.end_date, date '9999-12-31')
        where rates.load_id in ($new, $old) and (rates.queue is null or lower(rates.queue) = lower(days.queue_name))
        qualify row_number() over (partition by days, rates.load_id order by rates.queue is null, line_number) = 1
    )
    select day, cluster, queue_name, resource, any_value(line_number) filter (load_id = $new)
    from (from winners union all by name from days)
    group by day, cluster, queue_name, resource, is_correction
    having count(rate) filter (load_id = $new) = 0 and (not is_correction or count(rate) filter (load_id = $old) > 0)
    order by all limit 1"""


def first_lost_price(
    prices: Sequence[str], connection: DuckDBPyConnection, new_load_id: int, old_load_id: int
) -> Loss | None:
    """The first billed day that is unpriced, with the line of the row that covers it but has no such price."""
    query = _UNPRICED.format(prices=" ".join(f"when '{name}' then rates.{name}" for name in prices))
    found = connection.execute(query, {"new": new_load_id, "old": old_load_id}).fetchone()
    if found is None:
        return None
    day, cluster, queue, resource, line_number = found
    of_queue = f", queue {queue!r}," if queue else ""
    return Loss(
        f"no {resource} for cluster {cluster!r}{of_queue} on {day}. "
        f"That was billed in the closed month {day:%Y-%m}, and would be refunded",
        "Keep the rows of earlier days in the file, or write 0 to make them free.",
        line_number,
    )
