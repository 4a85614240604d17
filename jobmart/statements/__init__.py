"""A page and a CSV for each payer of a month."""
