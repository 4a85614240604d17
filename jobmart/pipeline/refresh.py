"""Build the marts, and then the copy that follows them."""

from jobmart.pipeline.build import build_if_behind, build_marts, store_settings
from jobmart.pipeline.copies import publish_if_due, write_copy
from jobmart.pipeline.listener import Listener
from jobmart.settings import Settings
from jobmart.store.connections import Writer, writing


def build_and_publish(settings: Settings, listener: Listener, *, full_refresh: bool, replace_settings: bool) -> None:
    """Both run even if nothing seems to have changed."""
    with writing(settings, "build") as writer:
        with writer.connect() as connection:
            store_settings(connection, settings, listener, take_over=replace_settings)
        build_marts(writer, listener, everything=True, full_refresh=full_refresh)
        if settings.publish:
            write_copy(writer, listener, settings.publish)


def catch_up(writer: Writer, listener: Listener) -> None:
    """Each runs only if it is behind."""
    build_if_behind(writer, listener)
    publish_if_due(writer, listener)
