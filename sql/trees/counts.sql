-- The weight of each class under each value of each attribute, in every open node of one depth.
-- Keys are packed into one integer, which is much cheaper to group by than several.
-- Reads: records, nodes, digits. Takes: first_node, classes, packs, pack_size, attributes and codes (more
-- than any of each), slots (optional), is_weighted.
-- Returns: node, attribute, code, class, weight.
{% set keys %}
{% for pack in range(packs) %}base + {{ pack * pack_size }} + pack_{{ pack }}{{ ", " if not loop.last }}{% endfor %}
{% endset %}
{% set class_size = packs * pack_size %}
WITH open_records AS {{ d.spread }} (
    SELECT record.*, (CAST(record.node - {{ first_node }} AS BIGINT) * {{ classes }} + record.class) * {{ class_size }} AS base
    FROM {{ records }} AS record
    JOIN (SELECT node FROM {{ nodes }} WHERE is_open) AS open_node ON open_node.node = record.node
),
by_pack AS (
    SELECT {{ d.remainder("cell", slots) if slots else "cell" }} AS cell, {{ "sum(weight)" if is_weighted else "count(*)" }} AS weight
    FROM (SELECT {{ d.unnest(d.list([keys])) }} AS cell{{ ", weight" if is_weighted }} FROM open_records) AS cells
    GROUP BY 1
),
unpacked AS (
    SELECT CAST({{ d.quotient("cell", class_size) }} AS BIGINT) * {{ attributes * codes }} AS base,
        CAST({{ d.quotient("cell", pack_size) }} % {{ packs }} AS INTEGER) AS pack,
        CAST(cell % {{ pack_size }} AS INTEGER) AS packed, CAST(weight AS BIGINT) AS weight
    FROM by_pack
),
by_value AS (
    SELECT base + start + {{ d.quotient("packed", "stride") }} % arity AS cell, CAST(sum(weight) AS BIGINT) AS weight
    FROM unpacked
    JOIN (
        SELECT pack, stride, arity, CAST(attribute AS BIGINT) * {{ codes }} + lowest AS start FROM {{ digits }}
    ) AS digit ON digit.pack = unpacked.pack
    GROUP BY 1
)
SELECT
    CAST({{ first_node }} + {{ d.quotient("cell", classes * attributes * codes) }} AS INTEGER) AS node,
    CAST({{ d.quotient("cell", codes) }} % {{ attributes }} AS INTEGER) AS attribute,
    CAST(cell % {{ codes }} AS INTEGER) AS code,
    CAST({{ d.quotient("cell", attributes * codes) }} % {{ classes }} AS INTEGER) AS class,
    weight
FROM by_value
