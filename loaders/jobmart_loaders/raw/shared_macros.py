"""Read the macros that the loaders share with dbt. Each file is plain text between the two lines that make it a macro."""

from importlib.resources import files


def macro_text(path: str) -> str:
    macro = files("jobmart_loaders").joinpath(path).read_text(encoding="utf-8")
    return "\n".join(macro.splitlines()[1:-1])
