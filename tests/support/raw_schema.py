"""Land files without building marts."""

from datetime import datetime

import duckdb

from jobmart_loaders import LoadError, LoadOptions, Source, land, prepare_raw


class Raw:
    """A raw schema in memory, for tests of landing that need no marts."""

    def __init__(self, folder):
        self.folder = folder
        self.connection = duckdb.connect(config={"threads": 1})  # On a few lines, a second thread only costs time.
        prepare_raw(self.connection)

    def write(self, content, name=None):
        path = self.folder / (name or f"log-{datetime.now():%H%M%S%f}")
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def land(self, *paths, **options):
        return land(self.connection, [(Source.file(path), LoadOptions(**options)) for path in paths])

    def load(self, content, name=None, **options):
        """The lines loaded, duplicate, skipped and rejected."""
        (outcome,) = self.land(self.write(content, name), **options)
        if isinstance(outcome, LoadError):
            raise outcome
        load = outcome.load
        return load.lines_loaded, load.lines_duplicate, load.lines_skipped, load.lines_rejected

    def query(self, sql):
        return [row[0] if len(row) == 1 else row for row in self.connection.execute(sql).fetchall()]
