"""Tell a name that is the text of a query. A name like "update daily index" is none."""

_STATEMENTS = (
    r"select[\s*(]",
    r"from\s+[\w.`(]",
    r"with\s+\S+\s+as\b",
    r"(explain|describe|desc)\s+(extended|formatted|select|insert|with)\b",
    r"set\s+\S+\s*=",
    r"(grant|revoke|show|use|call|values|msck|cache|optimize|vacuum)\s.*[;'=(*]",
    r"--\s|/\*",
)
_CLAUSES = (
    r"select[\s*(].*[\s*)](from|where)\b",
    r"select\s+(\*|distinct\s|\w+\()",
    r"(insert|upsert|replace|merge)\s+(into|overwrite)\b",
    r"(create|alter|drop|truncate|analyze|refresh|repair)\s+(\w+\s+){0,3}(table|view|database|schema|function)\b",
    r"update\s+\S+(\s+\w+){0,2}\s+set\s",
    r"delete\s+from\s",
    r"load\s+data\s+(local\s+)?inpath\b",
    r"where\s.*(['=<>]|\sin\s*\()",
)
# Hive on MapReduce names an application after its query, shortened in the middle and followed by the stage.
# Other tools put the query after a label of their own.
QUERY = rf"(?is)\(Stage-\d+[^)]*\)\s*$|^[\s('\x22]*({'|'.join(_STATEMENTS)})|\b({'|'.join(_CLAUSES)})"
