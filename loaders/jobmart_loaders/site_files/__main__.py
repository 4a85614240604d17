"""Write table.sql, after a kind has gained a column."""

from pathlib import Path

from jobmart_loaders.site_files.table import table_macro

Path(__file__).with_name("table.sql").write_text(table_macro(), encoding="utf-8", newline="\n")
