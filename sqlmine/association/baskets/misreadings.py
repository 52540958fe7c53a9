"""Signs in the baskets that the source was not read as it was meant."""

from collections.abc import Mapping, Sequence

from sqlmine.association.baskets.encode import Baskets
from sqlmine.association.baskets.options import BasketOptions
from sqlmine.association.baskets.rows import BasketRows
from sqlmine.core.command_line import suggestion
from sqlmine.core.errors import InputError, listed
from sqlmine.core.quoting import Table, Text
from sqlmine.engines.base import Row
from sqlmine.steps import Run

_SEPARATORS = (",", ";", "|", "\t")
# A few baskets may share a key by chance.
_MAX_SINGLE_MEAN = 1.05
_MIN_SEPARATED_SHARE = 0.25
# What str() and exports make of a missing value.
_MISSING_AS_TEXT = ("nan", "NaN", "None", "NULL", "null", "NA", "<NA>", "#N/A")
_MIN_PADDING_CELLS = 5
_MAX_TWINS_SHOWN = 3


def check_baskets(run: Run, rows: BasketRows, baskets: Baskets, options: BasketOptions) -> None:
    # A list gives one row more than it has items.
    if baskets.entries <= (1 + _MAX_SINGLE_MEAN) * (baskets.count + baskets.oversized):
        _check_single_items(run, rows, baskets, options)
    if baskets.count == 1 and not run.misreadings:
        cause = f"every row has the same {listed(rows.key_names)}" if rows.key_names else "there is one row"
        run.misreadings.append(f"The source is a single basket, because {cause}. Check --basket and --shape.")


def _check_single_items(run: Run, rows: BasketRows, baskets: Baskets, options: BasketOptions) -> None:
    marks = [*_SEPARATORS, " "] if rows.has_whole_cells and baskets.item_rule["is_text"] else []
    count, entries, *found = run.fetch_one(
        "association/baskets/basket_sizes",
        rows=baskets.rows,
        keys=baskets.keys,
        item_rule=baskets.item_rule | {"excluded": []},
        marks=list(map(Text, marks)),
    )
    if not count or entries > count * _MAX_SINGLE_MEAN:
        return
    single = "every basket has one item" if entries == count else "nearly every basket has one item"
    counts, examples = dict(zip(marks, found[::2], strict=True)), dict(zip(marks, found[1::2], strict=True))
    common = [mark for mark in marks if counts[mark] >= entries * _MIN_SEPARATED_SHARE]
    if separators := [mark for mark in common if mark != " "]:
        mark = max(separators, key=counts.__getitem__)
        raise InputError(
            f"{single}, and items such as {examples[mark][:60]!r} look like whole baskets. "
            f"--split takes them apart.{suggestion(options, split=mark.replace(chr(9), 'tab'))}"
        )
    if count > 1:
        advice = (
            f"Check --basket, which is {listed(rows.key_names)}, and --shape."
            if rows.key_names
            else "Check --shape."
        )
        if options.split:
            advice = f"Check --split: hardly any cell holds {options.split!r} between two items."
        elif common and not rows.key_names:
            advice = (
                f"The items may be whole lines, such as {examples[' '][:60]!r}, which --split takes apart."
                + suggestion(options, split="space")
            )
        run.misreadings.append(f"{single.capitalize()}, so items cannot go together. {advice}")


def check_items(run: Run, baskets: Baskets, counts: Table, options: BasketOptions) -> None:
    """`counts` is of association/baskets/item_counts."""
    if not baskets.item_rule["is_text"]:
        return
    found = run.fetch(
        "association/baskets/doubtful_items",
        counts=counts,
        item_rule=baskets.item_rule,
        missing=list(map(Text, _MISSING_AS_TEXT)),
        limit=_MAX_TWINS_SHOWN,
    )
    if twins := [row for row in found if row[0]]:
        _note_near_twins(run, twins)
    if missing := {item: entries for position, entries, item in found if not position}:
        _report_missing_as_text(run, baskets, missing, options)


def _note_near_twins(run: Run, twins: Sequence[Row]) -> None:
    by_position: dict[int, list[str]] = {}
    for position, _, item in sorted(twins):
        by_position.setdefault(position, []).append(repr(item))
    shown = "; ".join(" and ".join(names[:_MAX_TWINS_SHOWN]) for names in by_position.values())
    hidden = twins[0][1] - len(by_position)
    run.notes.append(
        f"Items that differ only in case, spaces or a final stop count as different items: {shown}"
        + (f"; and {hidden:,} more." if hidden else ".")
    )


def _report_missing_as_text(
    run: Run, baskets: Baskets, entries: Mapping[str, int], options: BasketOptions
) -> None:
    commonest = max(sorted(entries), key=entries.__getitem__)
    fix = suggestion(options, exclude_item=[*options.exclude_item, *sorted(entries)])
    if entries[commonest] > max(baskets.count, _MIN_PADDING_CELLS):
        raise InputError(
            f"the text {commonest!r} occurs more often than there are baskets, as it does where it pads "
            f"short rows, and would be mined as an item. --exclude-item leaves it out.{fix}"
        )
    run.notes.append(
        f"The text {commonest!r} was mined as an item. If it stands for an empty cell, leave it out.{fix}"
    )
