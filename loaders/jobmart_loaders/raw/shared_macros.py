"""Read the macros that Python shares with dbt. Each is plain text between its file's first and last line."""

from importlib.resources import files
from pathlib import Path


def macro_text(path: str | Path) -> str:
    """The path is one inside this package, or absolute."""
    macro = files("jobmart_loaders").joinpath(str(path)).read_text(encoding="utf-8")
    return "\n".join(macro.splitlines()[1:-1])
