-- The contingency table of each attribute in each open node of one depth: the weight of each class under each
-- value. Records are counted by whole packs first, and those far fewer counts are then added up by attribute.
-- Each GROUP BY has its keys in one integer, which is much cheaper to group by than several.
-- Reads: records, nodes, digits. Takes: first_node, classes, packs, pack_size, attributes and codes (more
-- than any of each), dense_keys (how many there can be; optional), is_weighted, class_columns (classes to a
-- row: all of them, or 1), scans_each_pack (read the records once for each pack, rather than unnest them).
-- Returns: node, attribute, code, class (the first of the row), weight, and by class weight_0, weight_1, ...
{% set class_size = packs * pack_size %}
{% set open_records %}
    SELECT record.*, (CAST(record.node - {{ first_node }} AS BIGINT) * {{ classes }} + record.class) * {{ class_size }} AS base
    FROM {{ records }} AS record
    JOIN (SELECT node FROM {{ nodes }} WHERE is_open) AS open_node ON open_node.node = record.node
{% endset %}
{% set keys = [] %}
{% for pack in range(packs) %}{% set _ = keys.append("base + %d + pack_%d" | format(pack * pack_size, pack)) %}{% endfor %}
WITH
{% if not scans_each_pack %}
open_records AS {{ d.materialized }} (
{{ open_records }}),
{% endif %}
by_pack AS (
    SELECT {{ d.mod("group_key", dense_keys) if dense_keys else "group_key" }} AS group_key, {{ "sum(weight)" if is_weighted else "count(*)" }} AS weight
    FROM (
{% for key in keys if scans_each_pack %}
        SELECT {{ key }} AS group_key{{ ", weight" if is_weighted }} FROM (
{{ open_records }}) AS open_records{{ " UNION ALL" if not loop.last }}
{% else %}
        SELECT {{ d.unnest(d.array(keys)) }} AS group_key{{ ", weight" if is_weighted }} FROM open_records
{% endfor %}
    ) AS pack_keys
    GROUP BY 1
),
unpacked AS (
    SELECT CAST({{ d.div("group_key", class_size * class_columns) }} AS BIGINT) * {{ attributes * codes }} AS base,
        CAST({{ d.div("group_key", pack_size) }} % {{ packs }} AS INTEGER) AS pack,
        CAST(group_key % {{ pack_size }} AS INTEGER) AS packed
    {%- for column in range(class_columns) %},
        CAST(CASE WHEN {{ d.div("group_key", class_size) }} % {{ class_columns }} = {{ column }} THEN weight ELSE 0 END AS BIGINT) AS weight_{{ column }}
    {%- endfor %}

    FROM by_pack
),
by_value AS (
    SELECT base + start + {{ d.div("packed", "stride") }} % arity AS group_key
    {%- for column in range(class_columns) %}, CAST(sum(weight_{{ column }}) AS BIGINT) AS weight_{{ column }}{% endfor %}

    FROM unpacked
    JOIN (
        SELECT pack, stride, arity, CAST(attribute AS BIGINT) * {{ codes }} + lowest AS start FROM {{ digits }}
    ) AS digit ON digit.pack = unpacked.pack
    GROUP BY 1
)
{% set rows_per_value = classes // class_columns %}
SELECT
    CAST({{ first_node }} + {{ d.div("group_key", rows_per_value * attributes * codes) }} AS INTEGER) AS node,
    CAST({{ d.div("group_key", codes) }} % {{ attributes }} AS INTEGER) AS attribute,
    CAST(group_key % {{ codes }} AS INTEGER) AS code,
    CAST({{ d.div("group_key", attributes * codes) }} % {{ rows_per_value }} AS INTEGER) AS class,
    {%+ for column in range(class_columns) %}weight_{{ column }}{{ " + " if not loop.last }}{% endfor %} AS weight
    {%- for column in range(class_columns) %}, weight_{{ column }}{% endfor %}

FROM by_value
