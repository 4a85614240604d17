"""What a user can say about the files of a load."""

from dataclasses import dataclass

DATE_ORDERS = ("month-first", "day-first")


@dataclass(frozen=True)
class LoadOptions:
    cluster: str | None = None
    input_format: str | None = None
    input_timezone: str | None = None
    date_order: str | None = None
    columns: str | None = None
