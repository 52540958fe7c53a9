"""The commands for runs that are left alone."""

from sqlmine.api.history import diff, drop, run, runs
from sqlmine.cli.commands import Arguments, Examples, Options

EXAMPLES: Examples = {
    run: "sqlmine run jobs.toml --only baskets",
    runs: "sqlmine runs orders --db shop.duckdb --failed",
    diff: "sqlmine diff orders --db shop.duckdb",
    drop: "sqlmine drop orders --db shop.duckdb",
}
ARGUMENTS: Arguments = {
    "run.file": (str, "A TOML file of jobs. Paths in it are relative to its folder."),
    "runs.name": (str, "List only the runs into this name."),
    "diff.name": (str, "A result of `rules`. Alone, it is compared with its previous run."),
    "diff.other": (str, "A later result, to compare NAME with."),
}
OPTIONS: Options = {
    "Jobs": {
        "run.only": (list[str], "JOB", "Run only this job. Repeatable."),
        "run.dry_run": (bool, None, "Check the file, and run nothing."),
    },
    "History": {
        "runs.failed": (bool, None, "List only the runs that failed or were interrupted."),
        "runs.limit": (int, "N", "How many runs to list."),
        "runs.schema": (str, "SCHEMA", "The schema of the results, if it is not the default one."),
    },
    "Comparing": {
        "diff.alpha": (str, "SHARE", "The accepted chance that any change is wrongly called real."),
    },
    "Database": {
        "diff.into": (str, "NAME", "Store the changes as NAME_diff. Default: the first result's name."),
    },
    "Output": {
        "diff.limit": (int, "N", "How many changes to show. All are stored."),
    },
}
