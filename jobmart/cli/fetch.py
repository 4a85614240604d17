"""jobmart fetch and jobmart exporter"""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from jobmart.cli.load import load_and_report
from jobmart.cli.options import date_order_option, no_build_option, with_settings
from jobmart.settings import ClusterSettings, Settings
from jobmart_loaders import FORMATS, LoadOptions
from jobmart_loaders.raw.cluster_names import folded
from jobmart_loaders.remote.settings import check_url
from jobmart_loaders.schedulers.registry import FETCHERS

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_WITHOUT_URL = " and ".join(FORMATS[name].title for name, each in FETCHERS.items() if not each.needs_url)
_WITH_SINCE = " and ".join(FORMATS[name].title for name, each in FETCHERS.items() if each.takes_since)
_EXAMPLES = "\n".join(f"  jobmart fetch {name} {each.example}" for name, each in FETCHERS.items())
_FETCH_HELP = f"""Collect what is new since the last fetch, load it, and bring the marts up to date.

{_WITHOUT_URL} is asked on this host. For the others, give the URL of each server that may be the active one.
A login is read from --credentials-file, or from $JOBMART_TOKEN, or from $JOBMART_USER and $JOBMART_PASSWORD.
A bare `jobmart load` fetches every cluster that has `fetch` in jobmart.toml.

\b
Examples:
{_EXAMPLES}
"""
((_EXPORTED, _SCRIPT),) = [(each.title, each.export_script) for each in FORMATS.values() if each.export_script]
_EXPORTER_HELP = f"""Print the script that exports {_EXPORTED}'s records. Run it on the head node.

\b
Example:
  jobmart exporter > {_SCRIPT.name}
"""


@click.command(short_help="Collect records from a scheduler's server, and load them.", help=_FETCH_HELP)
@click.argument("scheduler", type=click.Choice(list(FETCHERS)))
@click.argument("urls", nargs=-1, metavar="[URL]...")
@click.option("--cluster", metavar="NAME", help="The cluster.  [default: the one set up so, or the scheduler's name]")
@click.option("--ca-file", type=_FILE, help="The certificates that sign the server's, if the site has its own.")
@click.option("--credentials-file", type=_FILE, help="TOML with a token, or a user and a password.")
@click.option("--kerberos", is_flag=True, help="Log in with the current Kerberos ticket.")
@click.option(
    "--timeout",
    "timeout_seconds",
    type=click.FloatRange(min=0, min_open=True),
    help=f"Seconds.  [default: 60; 1800 for {_WITHOUT_URL}]",
)
@click.option(
    "--since", type=click.DateTime(["%Y-%m-%d"]), help=f"{_WITH_SINCE}: start at this day, not at the last fetch."
)
@date_order_option
@no_build_option
@with_settings
def fetch(
    settings: Settings, scheduler: str, urls: tuple[str, ...], cluster: str | None, no_build: bool, **given: Any
) -> None:
    if cluster is not None and not cluster.strip():
        raise click.UsageError("--cluster needs a name.")
    urls = tuple(map(check_url, urls))
    configured = [
        each
        for each in settings.clusters.values()
        if folded(each.name) == folded(cluster or "")
        or (not cluster and each.fetch == scheduler and (not urls or set(urls) & set(each.url)))
    ]
    if len(configured) > 1:
        raise click.UsageError(f"Choose --cluster from {', '.join(each.name for each in configured)}.")
    target = configured[0] if configured else ClusterSettings(cluster or scheduler, is_named=bool(cluster))
    if urls and target.url and not set(urls) & set(target.url):
        raise click.UsageError(f"Cluster {target.name} has another url, and its login is for that. Change the setting.")
    given = {name: value for name, value in given.items() if value}
    target = replace(target, fetch=scheduler, url=urls or target.url, **given)
    if bool(target.url) != FETCHERS[scheduler].needs_url:
        raise click.UsageError(f"{FORMATS[scheduler].title} takes no URL." if target.url else "Give the server's URL.")
    if target.since and not FETCHERS[scheduler].takes_since:
        raise click.UsageError(f"--since is for {_WITH_SINCE}. The other servers give all that they still hold.")
    named_by = "--cluster" if cluster else None
    if not load_and_report(settings, None, LoadOptions(), [target], build=not no_build, named_by=named_by):
        raise SystemExit(1)


@click.command(short_help=f"Print the script that exports {_EXPORTED}.", help=_EXPORTER_HELP)
def exporter() -> None:
    click.echo(_SCRIPT.read_text(encoding="ascii"), nl=False)
