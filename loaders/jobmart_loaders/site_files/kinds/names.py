"""The names to show for logins and PIs."""

from jobmart_loaders.site_files.checks import no_overlap
from jobmart_loaders.site_files.declaration import Kind
from jobmart_loaders.site_files.topics import PLACE

NAMES = Kind(
    name="names",
    columns={"login_or_group": "text", "first_name": "text", "last_name": "text", "organization": "text"},
    required=frozenset({"login_or_group", "last_name"}),
    examples=("ann,Ann,Lee,", "optics,,Optics laboratory,"),
    checks=(no_overlap("name", per=("login_or_group",), unless_equal=("first_name", "last_name")),),
    narrowed_by=(PLACE,),
)
