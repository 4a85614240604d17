"""Take back a load or a cluster."""

from collections.abc import Callable, Sequence
from pathlib import Path

from jobmart.pipeline.listener import Listener, Unloaded
from jobmart.pipeline.refresh import catch_up
from jobmart.settings import Settings
from jobmart.store.connections import require_warehouse, writing
from jobmart_loaders import JobmartError
from jobmart_loaders.landing.unloading import Unloading, loads_of, unload
from jobmart_loaders.raw.ledger import Load
from jobmart_loaders.raw.schema import transaction


def take_back(
    settings: Settings,
    listener: Listener,
    load_id: int | None,
    cluster: str | None,
    confirm: Callable[[Sequence[Load], Unloading], bool],
    *,
    build: bool,
) -> None:
    """`confirm` is shown what would go, and nothing does unless it agrees."""
    require_warehouse(settings)
    with writing(settings, "unload") as writer:
        with writer.connect() as connection, transaction(connection):
            loads = loads_of(connection, load_id, cluster)
            if not confirm(loads, unload(connection, loads)):
                raise JobmartError("nothing was removed. Give --yes to go ahead.")
        listener.tell(Unloaded(len(loads)))
        listed = [*settings.site_files, *(path for each in settings.clusters.values() for path in each.paths)]
        if any(Path(load.path).is_relative_to(path) for load in loads for path in listed):
            listener.note(f"{settings.file} still lists these files, so the next `jobmart load` brings them back.")
        if build:
            catch_up(writer, listener)
