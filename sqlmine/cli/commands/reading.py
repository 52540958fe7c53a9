"""The commands that read a stored result."""

from sqlmine.api.results import export, report, show
from sqlmine.cli.commands import Arguments, Examples, Options

EXAMPLES: Examples = {
    show: "sqlmine show orders --db shop.duckdb --consequent butter --sort confidence",
    export: "sqlmine export orders rules.xlsx --db shop.duckdb --min-lift 2",
    report: "sqlmine report orders orders.html --db shop.duckdb",
}
ARGUMENTS: Arguments = {
    "name": (str, "The result's name, as --into gave it, or the name of one of its tables."),
    "file": (str, "The file to write. Its extension gives the format; a tree also has .dot and .sql."),
    "report.file": (str, "The .html file to write."),
}
_SELECTION = {
    "part": (str, "PART", "Which table: rules, itemsets, l2, either_rules, gains, ..."),
    "sort": (list[str], "COL", "Sort by this column, best first; or COL:asc, COL:desc. Repeatable."),
    "containing": (list[str], "ITEM", "Only rows that hold this item, by code or label. Repeatable."),
    "antecedent": (list[str], "ITEM", "Only rules with nothing but these on the left. Repeatable."),
    "consequent": (list[str], "ITEM", "Only rules with nothing but these on the right. Repeatable."),
    "segment": (list[str], "VALUE", "Only this segment. Repeatable."),
    "min_count": (int, "N", "The least count."),
    "min_support": (str, "SHARE", "The least support: 0.01 or 1%."),
    "min_confidence": (str, "SHARE", "The least confidence: 0.5 or 50%."),
    "min_lift": (str, "RATIO", "The least lift."),
    "where": (str, "SQL", "One SQL condition on the result's rows."),
}
OPTIONS: Options = {
    "Rows": {
        **{
            f"{command.__name__}.{name}": option
            for command in EXAMPLES
            for name, option in _SELECTION.items()
        },
        "limit": (int, "N", "How many rows to show (default 10), or nodes of a tree (default 40)."),
        "export.limit": (int, "N", "Only the first N rows. Default: all."),
        "report.limit": (int, "N", "The most rows that the page holds. Default: 5,000."),
    },
    "Output": {
        "table": (str, "NAME", "The table that a .sql export reads. Default: the source's name."),
        "title": (str, "TEXT", "The page's heading. Default: from the result's name."),
    },
}
