"""Read the stored rejects again, and build what that adds."""

from jobmart.pipeline.listener import Listener, Retried
from jobmart.pipeline.refresh import catch_up
from jobmart.settings import Settings
from jobmart.store.connections import require_warehouse, writing
from jobmart.store.contents import loads_with_rejects
from jobmart_loaders.landing.reread_rejects import retry_rejects


def retry_and_build(settings: Settings, listener: Listener, load_id: int | None, cluster: str | None) -> None:
    require_warehouse(settings)
    with writing(settings, "rejects --retry") as writer:
        with writer.connect() as connection:
            chosen = loads_with_rejects(connection, load_id, cluster)
            retries = [retry_rejects(connection, each) for each in chosen]
        tried = sum(each.tried for each in retries)
        listener.tell(Retried(tried, tried - sum(each.still_rejected for each in retries)))
        catch_up(writer, listener)
