"""Which department pays for a user or an account, and which logins are one person."""

from jobmart_loaders.site_files.checks import one_value, whole_shares
from jobmart_loaders.site_files.declaration import Kind
from jobmart_loaders.site_files.topics import HARDWARE, TIME, WORK

MEMBERSHIP = Kind(
    name="membership",
    columns={
        "user": "text",
        "department": "text",
        "share": "share",
        "start_date": "date",
        "end_date": "date",
        "person": "text",
        "cluster": "text",
        "account": "text",
        "group": "text",
    },
    required=frozenset({"user", "department"}),
    stand_ins={"user": ("account",)},
    examples=(
        "ann,Physics,,,2024-03-14,,,,",
        "ann,Chemistry,0.7,2024-03-15,,,,,",
        "ann,Catalysis grant,0.3,2024-03-15,,,,,",
    ),
    checks=(
        whole_shares(per=("user", "account", "cluster")),
        one_value("person", per=("user", "cluster")),
        one_value("group", per=("user", "account", "cluster")),
    ),
    narrowed_by=(TIME, WORK, HARDWARE),  # A PI or a faculty describes the user, and does not choose among their jobs.
)
