"""The commands that read a stored result."""

from sqlmine.api.reading import export, show
from sqlmine.cli.commands import Arguments, Examples, Options

EXAMPLES: Examples = {
    show: "sqlmine show orders --db shop.duckdb --limit 20",
    export: "sqlmine export customers churn.sql --db shop.duckdb",
}
ARGUMENTS: Arguments = {
    "name": (str, "The result's name, as --into gave it."),
    "file": (str, "The file to write. Its extension gives the format."),
}
OPTIONS: Options = {
    "Output": {
        "limit": (int, "N", "How many rows to show (default 10), or nodes of a tree (default 40)."),
        "table": (str, "NAME", "The table that a .sql export reads. Default: the source's name."),
    },
}
