"""The helpers behind `Warehouse`: polars functions on frames of the marts. They open nothing, and write no SQL."""
