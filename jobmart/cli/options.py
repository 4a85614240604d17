"""Options that several commands share."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import click

from jobmart.settings import read_settings
from jobmart_loaders.text.dates import DATE_ORDERS

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "csv", "json"]),
    default="table",
    show_default=True,
    help="How to print the rows.",
)
date_order_option = click.option(
    "--date-order", type=click.Choice(DATE_ORDERS), help="For dates such as 3/4/2024, if no other date tells."
)
no_build_option = click.option(
    "--no-build", is_flag=True, help="Only store the records; `jobmart build` does the rest."
)


def with_settings(command: Callable[..., None], *, reads_lakes: bool = False) -> Callable[..., None]:
    """Give a command --db and --config, and pass it the settings that they lead to."""

    @click.option(
        "--db",
        type=click.Path(dir_okay=reads_lakes),
        help=f"The warehouse{', or a folder of exports' * reads_lakes}.  "
        "[default: $JOBMART_DB, the setting db, or warehouse.duckdb]",
    )
    @click.option("--config", type=click.Path(dir_okay=False), help="The settings.  [default: ./jobmart.toml]")
    @wraps(command)
    def configured(db: str | None, config: str | None, **options: Any) -> None:
        command(read_settings(db, config), **options)

    return configured


with_warehouse_or_lake = partial(with_settings, reads_lakes=True)
