"""jobmart init and jobmart docs"""

import json
import shlex
from pathlib import Path

import click

from jobmart.cli.options import with_settings
from jobmart.cli.output import say
from jobmart.pipeline.dbt_projects import link_package
from jobmart.pipeline.dbt_runner import run_dbt
from jobmart.report.own_pages import check_docs_replaceable, write_page
from jobmart.settings import Settings
from jobmart.store.connections import require_warehouse, writing
from jobmart.store.project_folder import PROJECT
from jobmart_loaders import KINDS, JobmartError

_TEMPLATE = Path(__file__).parent.parent / "project_template"
_DOCS_FILES = {"static_index.html": "index.html", "manifest.json": "manifest.json", "catalog.json": "catalog.json"}


@click.command(short_help="Start a folder with settings, site files and a dbt project.")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--db", metavar="FILE", expose_value=False, help="Not read: set db in the new jobmart.toml.")
@click.option("--config", metavar="FILE", expose_value=False, help="Not read: init writes its own settings.")
def init(folder: Path) -> None:
    """Write a commented jobmart.toml, site-file templates, the notebooks, and a dbt project that imports jobmart's.

    Files that FOLDER already has are left as they are.
    """
    files = {path.relative_to(_TEMPLATE): path.read_bytes() for path in _TEMPLATE.rglob("*") if path.is_file()}
    files |= {path.relative_to(PROJECT): path.read_bytes() for path in PROJECT.glob("notebooks/*.ipynb")}
    files |= {Path("site", f"{name}.csv"): kind.template.encode() for name, kind in KINDS.items()}
    files[Path(".gitignore")] = files.pop(Path("gitignore"))
    files[Path("profiles.yml")] = (PROJECT / "profiles.yml").read_bytes()
    files[Path("packages.yml")] = f"packages:\n  - local: {json.dumps(str(PROJECT))}\n".encode()
    for name, content in sorted(files.items()):
        if (folder / name).exists() or (folder / name).is_symlink():
            say(f"Kept your {folder / name}")
        else:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    link_package(folder)
    say(f"Next: cd {shlex.quote(str(folder))}, name your logs in jobmart.toml, and run `jobmart load`.")


@click.command(short_help="Write dbt's documentation site, with lineage.")
@click.option("--output", type=click.Path(file_okay=False, path_type=Path), default="jobmart-docs", show_default=True)
@with_settings
def docs(settings: Settings, output: Path) -> None:
    """Write dbt's site of every model, column and test, and their lineage. Its index.html needs no server."""
    require_warehouse(settings)
    for name in _DOCS_FILES.values():
        check_docs_replaceable(output / name)
    with writing(settings, "docs") as writer:
        run = run_dbt(
            writer, ["docs", "generate", "--static", "--exclude", "resource_type:test"], artifacts=list(_DOCS_FILES)
        )
    if not run.succeeded:
        raise JobmartError("the docs could not be written.\n" + "\n".join(run.errors[:1]))
    for artifact, name in _DOCS_FILES.items():
        write_page(output / name, run.artifacts[artifact])
    say(f"Open {output / 'index.html'}")
