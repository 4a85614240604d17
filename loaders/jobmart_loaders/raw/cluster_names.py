"""One spelling for each cluster, however a command, a setting or a record writes it."""

from collections.abc import Collection

from duckdb import DuckDBPyConnection

from jobmart_loaders.schedulers.log_format import Format


def folded(name: str) -> str:
    return name.strip().lower()


def known_spelling(name: str, known: Collection[str]) -> str | None:
    """The very name comes first, since a warehouse may hold two that differ only in case or spaces."""
    return name if name in known else next((each for each in known if folded(each) == folded(name)), None)


class ClusterNames:
    """The first spelling of a name is the one that is stored."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection
        self._known = [name for (name,) in connection.execute("select cluster from raw.cluster").fetchall()]
        self._unnamed: dict[str, set[str]] = {}

    def spelling(self, name: str) -> str:
        if known := known_spelling(name, self._known):
            return known
        self._known.append(name.strip())
        return name.strip()

    def of_record(self, log_format: Format, named: str) -> str:
        """The cluster of a record that names this one."""
        return log_format.name if folded(named) in self._stored_unnamed(log_format) else self.spelling(named)

    def keep_unnamed(self, log_format: Format, named: str) -> None:
        """Note that this cluster's jobs are stored under the scheduler's name, where its later ones must go too."""
        self._stored_unnamed(log_format).add(folded(named))

    def _stored_unnamed(self, log_format: Format) -> set[str]:
        if log_format.name not in self._unnamed:
            named = self._connection.execute(
                f"""select distinct named_cluster from raw.{log_format.table}
                where cluster = ? and named_cluster <> ''
                    and load_id in (select load_id from raw.load where asked_cluster is null)""",
                [log_format.name],
            )
            self._unnamed[log_format.name] = {folded(name) for (name,) in named.fetchall()}
        return self._unnamed[log_format.name]
