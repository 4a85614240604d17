"""Our dbt project, and a site's own that imports it."""

import shutil
from functools import cache
from pathlib import Path
from typing import Any

import xxhash

from jobmart.settings import SettingsError
from jobmart.store.project_folder import PROJECT

_LOADERS = "loaders/jobmart_loaders"
_OUR_FOLDERS = ("models", "macros", "seeds", "tests/dbt", _LOADERS)
_FOLDER_SETTINGS = {
    "model-paths": "models",
    "macro-paths": "macros",
    "seed-paths": "seeds",
    "snapshot-paths": "snapshots",
}


@cache
def project_digest(site_project: Path | None) -> str:
    """Changes with any file that a build reads."""
    paths = [PROJECT / name for name in ("dbt_project.yml", *_OUR_FOLDERS)]
    if site_project:
        config = _config(site_project)
        folders = [folder for name, default in _FOLDER_SETTINGS.items() for folder in config.get(name, [default])]
        paths += [site_project / name for name in ("dbt_project.yml", "packages.yml", *folders)]
    digest = xxhash.xxh3_128()
    for path in paths:
        for file in sorted(path.rglob("*.*")) if path.is_dir() else [path]:
            is_loaders_code = path == PROJECT / _LOADERS and file.suffix not in (".sql", ".yml")
            if file.is_file() and not is_loaders_code:
                digest.update(file.name.encode(errors="replace") + file.read_bytes())
    return digest.hexdigest()


def link_package(site_project: Path) -> None:
    """What `dbt deps` does for a local package, but to the jobmart that is running, so that upgrades are followed."""
    link = site_project / _config(site_project).get("packages-install-path", "dbt_packages") / "jobmart"
    if link.resolve() == PROJECT:
        return
    link.parent.mkdir(exist_ok=True)
    if link.is_symlink():
        link.unlink()
    elif link.exists():
        if not _is_installed_copy(link):
            raise SettingsError(f"{link} is not a copy of jobmart's package, so it is left alone. Move it away.")
        shutil.rmtree(link)
    try:
        link.symlink_to(PROJECT, target_is_directory=True)
    except OSError:  # Windows lets only some users make links.
        link.mkdir()
        shutil.copy(PROJECT / "dbt_project.yml", link)
        for folder in _OUR_FOLDERS:
            shutil.copytree(PROJECT / folder, link / folder)


def _is_installed_copy(folder: Path) -> bool:
    """As we or `dbt deps` leave one. A clone may hold someone's work."""
    if not (folder / "dbt_project.yml").is_file():
        return folder.is_dir() and not any(folder.iterdir())
    return _config(folder).get("name") == "jobmart" and not (folder / ".git").exists()


def _config(site_project: Path) -> dict[str, Any]:
    import yaml

    file = site_project / "dbt_project.yml"
    try:
        return dict(yaml.safe_load(file.read_text(encoding="utf-8-sig")))
    except FileNotFoundError:
        raise SettingsError(f"project: there is no {file}. `jobmart init FOLDER` writes a project.") from None
    except (yaml.YAMLError, TypeError, ValueError) as error:
        raise SettingsError(f"{file}: {error}") from error
