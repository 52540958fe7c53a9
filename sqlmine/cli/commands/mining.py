"""The commands that read a source."""

from sqlmine.api.mining import check, itemsets, predict, recommend, rules, tree
from sqlmine.association.options import ALGORITHMS, SHAPES
from sqlmine.cli.commands import Arguments, Examples, Options

EXAMPLES: Examples = {
    itemsets: "sqlmine itemsets baskets.csv --shape baskets --min-support 2%",
    rules: "sqlmine rules orders --db shop.duckdb --basket order_id --item product",
    tree: "sqlmine tree customers --db shop.duckdb --target churned --holdout 30%",
    predict: "sqlmine predict prospects --db shop.duckdb --model customers --into scored",
    recommend: "sqlmine recommend bread butter --db shop.duckdb --model orders",
    check: 'sqlmine check baskets.csv "beer, cheese => honey" --shape baskets',
}
ARGUMENTS: Arguments = {
    "items": (list[str], "The items of one basket."),
    "rule": (str, 'Such as "beer, not cheese => honey or jam". A comma means and.'),
    "source": (
        list[str],
        "A table or view in --db, or files or a folder: CSV, TSV, .dat, xlsx, JSON Lines, Parquet.",
    ),
}
OPTIONS: Options = {
    "Source": {
        "shape": (str, "SHAPE", f"{', '.join(SHAPES)}. Default: long, a row per basket and item."),
        "basket": (list[str], "COL", "The column that identifies a basket. Repeat it for a compound key."),
        "item": (str, "COL", "The column of items, or of lists of items."),
        "where": (str, "SQL", "One SQL condition on the source's rows."),
        "exclude_item": (list[str], "ITEM", "Leave this item out. Repeatable."),
        "max_basket_size": (int, "N", "Leave out baskets with more items than this."),
        "bins": (int, "N", "With --shape attributes: ranges for each numeric column."),
        "target": (str, "COL", "The column to predict."),
        "attributes": (list[str], "COL", "Predict from only these columns. Repeat it, or use commas."),
        "exclude": (list[str], "COL", "Leave these columns out. Repeat it, or use commas."),
        "missing": (list[str], "TEXT", "A value that means missing, such as ?. Repeatable."),
        "model": (str, "NAME", "The stored tree to apply."),
    },
    "Recommending": {
        "recommend.model": (str, "NAME", "The stored rules to recommend by."),
        "recommend.by": (
            str,
            "MEASURE",
            "confidence, lift, count, leverage, conviction, value or opportunity.",
        ),
        "recommend.limit": (int, "N", "The most items for a basket."),
        "recommend.segment": (str, "NAME", "For rules by segment: the basket's, or the column of --source."),
        "recommend.source": (list[str], "SOURCE", "Recommend for every basket of this table or file."),
    },
    "Files": {
        "delimiter": (str, "CHAR", "A text file's separator: one character, tab or space."),
        "encoding": (str, "NAME", "A text file's encoding, such as utf-16 or cp1252."),
        "sheet": (list[str], "NAME", "A workbook's sheet, by name or number. Repeatable."),
        "header_row": (int, "N", "The line that names the columns; 0 if none does."),
        "decimal": (str, "MARK", "point or comma: what 1.234 and 1,234 mean."),
        "date_order": (str, "ORDER", "dmy or mdy: what 01/02/2024 means."),
        "as_text": (list[str], "COL", "Keep this column as text, not as numbers or dates. Repeatable."),
    },
    "Mining": {
        "min_support": (str, "SHARE", "The least share of baskets: 0.01 or 1%. Default: 1%, and at least 2."),
        "min_count": (int, "N", "The least number of baskets. With --min-support, the larger applies."),
        "min_confidence": (str, "SHARE", "The least confidence: 0.5 or 50%. Default: 0.5; none with --top."),
        "min_lift": (str, "RATIO", "The least lift."),
        "max_size": (int, "N", "The most items in an itemset or a rule."),
        "max_consequent": (int, "N", "The most items on the right of a rule."),
        "metrics": (bool, None, "Also write NAME_itemset_metrics."),
        "rules.metrics": (bool, None, "Also write NAME_rule_metrics: p-values, adjusted lift and more."),
        "algorithm": (str, "NAME", f"{', '.join(ALGORITHMS)}. All give the same tables."),
        "keep_candidates": (bool, None, "With apriori, also write NAME_c2, NAME_c3, ..."),
        "max_itemsets": (int, "N", "Stop, and publish nothing, past this many itemsets."),
        "max_rules": (int, "N", "Stop, and publish nothing, past this many rules."),
    },
    "Choosing rules": {
        "rules.consequent": (list[str], "ITEM", "Only these items may stand on the right. Repeatable."),
        "rules.antecedent": (list[str], "ITEM", "Only these items may stand on the left. Repeatable."),
        "rules.containing": (list[str], "ITEM", "A rule must hold this item. Repeatable."),
        "top": (int, "N", "Keep only the best N rules, in each segment."),
        "by": (str, "MEASURE", "What --top ranks by: lift (default), confidence, count, value, p_value, ..."),
        "significant": (
            str,
            "ALPHA",
            "Keep the rules whose corrected p-value is at most this, such as 0.05.",
        ),
        "non_redundant": (bool, None, "Drop a rule if a more general one is as confident."),
        "either": (bool, None, "Also write NAME_either_rules: A => B or C."),
        "negative": (bool, None, "Also write NAME_negative_rules: A => not C."),
        "within": (str, "COL", "With --negative: compare only items of one category."),
    },
    "Segments, products and money": {
        "rules.segment": (str, "COL", "Mine each group of baskets on its own."),
        "min_segment_baskets": (int, "N", "Skip the segments with fewer baskets."),
        "items": (str, "SOURCE", "A product table or file, for --label, --hierarchy and --within."),
        "items_key": (str, "COL", "Its column of items. Default: the one named like --item."),
        "label": (str, "COL", "Names to show for the items."),
        "hierarchy": (list[str], "COL", "Categories of the item. Repeat it for ever wider ones."),
        "value": (list[str], "COL", "Money per row. Repeat it to multiply: quantity and price."),
        "customer": (str, "COL", "Count the different customers behind each rule."),
    },
    "Learning": {
        "tree.algorithm": (str, "NAME", "id3, c45, or auto: c45 if an attribute is numeric."),
        "max_depth": (int, "N", "The most tests on the way to a leaf."),
        "min_leaf": (int, "N", "The least rows in every branch (id3, default 1) or in two (c45, default 2)."),
        "prune": (bool, None, "Pessimistic pruning. Default: on for c45."),
        "compare_columns": (bool, None, "Also try tests such as X = Y and X < Y."),
        "holdout": (str, "SHARE", "Keep this share of the rows back, and test on them."),
        "folds": (int, "K", "Cross-validate in this many folds."),
        "seed": (int, "N", "Seeds --holdout and --folds."),
    },
    "Database": {
        "predict.into": (str, "NAME", "The table to write. Default: the source's name and _predictions."),
        "recommend.into": (
            str,
            "NAME",
            "The table to write. Default: the source's name and _recommendations.",
        ),
        "db": (
            str,
            "DB",
            "Where the SQL runs and the results stay: a DuckDB file, postgresql://... or sc://...",
        ),
        "source_db": (str, "FILE", "Another DuckDB file that holds SOURCE. It is opened read-only."),
        "into": (
            str,
            "NAME",
            "The prefix of the result tables: NAME or SCHEMA.NAME. Default: the source's name.",
        ),
        "threads": (int, "N", "How many threads the engine may use."),
        "memory_limit": (str, "SIZE", "How much memory the engine may use, such as 4GB."),
        "wait": (float, "SECONDS", "How long to wait for a DuckDB file that another process holds."),
        "timeout": (float, "SECONDS", "Stop, and publish nothing, after this long."),
    },
    "Output": {
        "show_sql": (str, "FILE", "Write every statement, with its time and row count, to this file."),
        "as_json": (bool, None, "Print the summary as one JSON object."),
    },
}
