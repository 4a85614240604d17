"""Read the tree of accounts that `sacctmgr -P show associations` prints, as a hierarchy."""

import re
from dataclasses import replace

from jobmart_loaders.site_files.declaration import Layout
from jobmart_loaders.site_files.kinds.hierarchy import HIERARCHY

ACCOUNT_TREE = replace(
    HIERARCHY,
    layout=Layout(
        name="accounts",
        synonyms={"account": "unit", "parentname": "parent", "parname": "parent"},
        usual_headings=re.compile(
            r"cluster|user|queue|(fair)?shares?|priority|(def|default)?qos(raw)?|(grp|max|min).*|(par|parent)?id"
            r"|lft|rgt|lineage|comment|flags"
        ),
        # A user's row has no parent, which tells it even if the format leaves the user out.
        takes_row=lambda cells: not cells.get("user") and bool(cells.get("parent") or cells.get("unit") == "root"),
        if_incomplete="this looks like Slurm's associations, but lacks Account or ParentName. Export them with "
        "`sacctmgr -P show associations format=Cluster,Account,ParentName,User`.",
    ),
)
