"""Copies of the marts that leave the warehouse: the published database and the Parquet export."""
