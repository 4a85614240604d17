"""Where jobmart's dbt project is: inside the installed package, or else at the root of a clone."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
PROJECT = _PACKAGE / "_dbt" if (_PACKAGE / "_dbt").is_dir() else _PACKAGE.parent
