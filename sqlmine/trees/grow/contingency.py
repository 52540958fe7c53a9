"""The contingency tables of values and classes, for the attributes that have a branch for each value."""

from sqlmine.core.quoting import Table
from sqlmine.engines.base import DENSE_KEY_LIMIT, SMALL_TABLE, Hint
from sqlmine.steps import Run
from sqlmine.trees.encode.codes import Encoded

_MAX_CLASS_COLUMNS = 8
# Scanning a large table again is faster than unnesting, but each scan has to be planned.
_MAX_SCANS = 16


def class_columns(data: Encoded) -> int:
    """How many classes a row of a contingency table holds. A few are cheaper side by side than a row each."""
    return data.class_count if data.class_count <= _MAX_CLASS_COLUMNS else 1


def contingency_tables(run: Run, data: Encoded, records: Table, nodes: Table, first_node: int) -> Table:
    packs = len(data.packs)
    keys = nodes.rows * data.class_count * packs * data.pack_size
    is_dense = keys <= min(DENSE_KEY_LIMIT, records.rows * packs) and not data.is_weighted
    scans_each_pack = records.rows > SMALL_TABLE and packs <= _MAX_SCANS
    return run.step(
        "trees/grow/contingency",
        (Hint.DENSE_KEYS if is_dense else Hint.NONE) | (Hint.DENSE_JOINS if scans_each_pack else Hint.NONE),
        scans_each_pack=scans_each_pack,
        records=records,
        nodes=nodes,
        digits=data.digits,
        first_node=first_node,
        classes=data.class_count,
        packs=packs,
        pack_size=data.pack_size,
        attributes=data.attribute_ids,
        codes=data.codes,
        class_columns=class_columns(data),
        dense_keys=keys if is_dense else None,
        is_weighted=data.is_weighted,
    )
