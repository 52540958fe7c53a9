-- The weight of each class under each value of each attribute, in every open node of one depth.
-- Reads: records, nodes, digits. Takes: first_node, classes, packs, pack_size, slots (optional), is_weighted.
-- Returns: node, attribute, code, class, weight.
{% set keys %}
{% for pack in range(packs) %}base + {{ pack * pack_size }} + pack_{{ pack }}{{ ", " if not loop.last }}{% endfor %}
{% endset %}
{% set class_size = packs * pack_size %}
WITH by_pack AS (
    SELECT {{ d.remainder("cell", slots) if slots else "cell" }} AS cell, {{ "sum(weight)" if is_weighted else "count(*)" }} AS weight
    FROM (
        SELECT {{ d.unnest(d.list([keys])) }} AS cell{{ ", weight" if is_weighted }}
        FROM (
            SELECT record.*, (CAST(record.node - {{ first_node }} AS BIGINT) * {{ classes }} + record.class) * {{ class_size }} AS base
            FROM {{ records }} AS record
            JOIN (SELECT node FROM {{ nodes }} WHERE is_open) AS open_node ON open_node.node = record.node
        ) AS open_records
    ) AS cells
    GROUP BY 1
),
unpacked AS (
    SELECT CAST({{ d.quotient("cell", class_size) }} AS BIGINT) AS node_class,
        CAST({{ d.quotient("cell", pack_size) }} % {{ packs }} AS INTEGER) AS pack,
        CAST(cell % {{ pack_size }} AS INTEGER) AS packed, CAST(weight AS BIGINT) AS weight
    FROM by_pack
),
by_value AS (
    SELECT node_class, digit.attribute, {{ d.quotient("packed", "digit.stride") }} % digit.arity + digit.lowest AS code,
        CAST(sum(weight) AS BIGINT) AS weight
    FROM unpacked
    JOIN {{ digits }} AS digit ON digit.pack = unpacked.pack
    GROUP BY 1, 2, 3
)
SELECT CAST({{ first_node }} + {{ d.quotient("node_class", classes) }} AS INTEGER) AS node, attribute, CAST(code AS INTEGER) AS code,
    CAST(node_class % {{ classes }} AS INTEGER) AS class, weight
FROM by_value
