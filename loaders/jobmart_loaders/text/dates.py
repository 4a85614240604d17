"""Read dates and times."""

from typing import Literal, get_args

DateOrder = Literal["month-first", "day-first"]
DATE_ORDERS: tuple[DateOrder, ...] = get_args(DateOrder)
