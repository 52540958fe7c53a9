-- The weight of each class under each value of each attribute, in every open node of one depth.
-- Keys are packed into one integer, which is much cheaper to group by than several.
-- Reads: records, nodes, digits. Takes: first_node, classes, packs, pack_size, attributes and codes (more
-- than any of each), slots (optional), is_weighted, lanes (classes to a row: all of them, or 1).
-- Returns: node, attribute, code, class (the first of the row), weight, and its parts: weight_0, weight_1, ...
{% set keys %}
{% for pack in range(packs) %}base + {{ pack * pack_size }} + pack_{{ pack }}{{ ", " if not loop.last }}{% endfor %}
{% endset %}
{% set class_size = packs * pack_size %}
WITH open_records AS {{ d.materialized }} (
    SELECT record.*, (CAST(record.node - {{ first_node }} AS BIGINT) * {{ classes }} + record.class) * {{ class_size }} AS base
    FROM {{ records }} AS record
    JOIN (SELECT node FROM {{ nodes }} WHERE is_open) AS open_node ON open_node.node = record.node
),
by_pack AS (
    SELECT {{ d.mod("cell", slots) if slots else "cell" }} AS cell, {{ "sum(weight)" if is_weighted else "count(*)" }} AS weight
    FROM (SELECT {{ d.unnest(d.array([keys])) }} AS cell{{ ", weight" if is_weighted }} FROM open_records) AS cells
    GROUP BY 1
),
unpacked AS (
    SELECT CAST({{ d.div("cell", class_size * lanes) }} AS BIGINT) * {{ attributes * codes }} AS base,
        CAST({{ d.div("cell", pack_size) }} % {{ packs }} AS INTEGER) AS pack,
        CAST(cell % {{ pack_size }} AS INTEGER) AS packed
    {%- for lane in range(lanes) %},
        CAST(CASE WHEN {{ d.div("cell", class_size) }} % {{ lanes }} = {{ lane }} THEN weight ELSE 0 END AS BIGINT) AS weight_{{ lane }}
    {%- endfor %}

    FROM by_pack
),
by_value AS (
    SELECT base + start + {{ d.div("packed", "stride") }} % arity AS cell
    {%- for lane in range(lanes) %}, CAST(sum(weight_{{ lane }}) AS BIGINT) AS weight_{{ lane }}{% endfor %}

    FROM unpacked
    JOIN (
        SELECT pack, stride, arity, CAST(attribute AS BIGINT) * {{ codes }} + lowest AS start FROM {{ digits }}
    ) AS digit ON digit.pack = unpacked.pack
    GROUP BY 1
)
{% set rows = classes // lanes %}
SELECT
    CAST({{ first_node }} + {{ d.div("cell", rows * attributes * codes) }} AS INTEGER) AS node,
    CAST({{ d.div("cell", codes) }} % {{ attributes }} AS INTEGER) AS attribute,
    CAST(cell % {{ codes }} AS INTEGER) AS code,
    CAST({{ d.div("cell", attributes * codes) }} % {{ rows }} AS INTEGER) AS class,
    {%+ for lane in range(lanes) %}weight_{{ lane }}{{ " + " if not loop.last }}{% endfor %} AS weight
    {%- for lane in range(lanes) %}, weight_{{ lane }}{% endfor %}

FROM by_value
