"""Read the macros that the loaders share with dbt. Each is plain text between its file's first and last line."""

from importlib.resources import files


def macro_text(path: str) -> str:
    macro = files("jobmart_loaders").joinpath(path).read_text(encoding="utf-8")
    return "\n".join(macro.splitlines()[1:-1])
