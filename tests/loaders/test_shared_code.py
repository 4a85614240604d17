"""A scheduler is its own folders and an entry in each registry, so shared code hardly ever names one.

Every Python and SQL file counts, with its comments and help texts. YAML, Markdown and the template of jobmart.toml do
not: their descriptions are documentation, and must be free to say where schedulers differ.
"""

import re

from harness import ROOT
from jobmart_loaders import FORMATS

MOST_FILES = 4
WORDS = [*FORMATS, *(each.title for each in FORMATS.values()), "sacct", "TORQUE", "ResourceManager"]
NAME = re.compile(rf"(?<![a-z])({'|'.join(WORDS)})(?![a-z])", re.IGNORECASE)


def test_at_most_four_shared_source_files_name_a_scheduler():
    paths = [
        path.relative_to(ROOT)
        for folder in ("jobmart", "loaders", "macros", "models")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".sql")
    ]
    shared = [path.as_posix() for path in paths if not NAME.search(path.as_posix())]
    naming = sorted(path for path in shared if NAME.search((ROOT / path).read_text(encoding="utf-8")))
    assert {"loaders/jobmart_loaders/schedulers/registry.py", "macros/schedulers/registry.sql"} <= set(naming)
    assert len(naming) <= MOST_FILES, "\n".join(naming)
