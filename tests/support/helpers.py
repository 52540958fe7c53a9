import signal
from pathlib import Path

EVERY_ROW = 10**9
AWKWARD_TEXT = ["nuts, salted", "a'); DROP TABLE t; --", "{{ 7*7 }}", "${x}", "<script>", "=1+1", "a\\b"]


def rows(result, part=None):
    return result.top(EVERY_ROW, part)


def counts(result):
    """{"a b": 2} for the itemset {a, b} in two baskets."""
    return {" ".join(map(str, row["items"])): row["count"] for row in rows(result, "itemsets")}


def notes(result):
    return " ".join(result.summary["notes"])


def rule(result, antecedent, consequent):
    [found] = [
        r for r in rows(result, "rules") if (r["antecedent"], r["consequent"]) == (antecedent, consequent)
    ]
    return found


def itemset(result, *items):
    [found] = [row for row in rows(result, "itemset_metrics") if row["items"] == list(items)]
    return found


def write(name, content):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def hear_ctrl_c():
    """For a child process: a shell's background jobs, and so theirs, ignore SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def is_spark(db):
    return type(db).__name__ == "SparkSession"


def sql_name(db, name):
    mark = "`" if is_spark(db) else '"'
    return mark + name.replace(mark, mark * 2) + mark


def query(db, sql):
    if is_spark(db):
        return [tuple(row) for row in db.sql(sql).collect()]
    done = db.execute(sql)
    return done.fetchall() if done.description else []


def object_names(db):
    if is_spark(db):
        return {name for _, name, _ in query(db, "SHOW TABLES")}
    listing = "SELECT table_name FROM information_schema.tables WHERE table_schema = current_schema()"
    return {name for (name,) in query(db, listing)} - {"sqlmine_shared_runs"}
