{% from "containment/_words.sql" import held %}
-- What the items of each set took in the baskets that hold them all.
-- Takes: search (in evidence/spending).
-- Returns: id, money.
{% macro amount(place) %}{{ d.at("amounts", "array_position(ids, item_" ~ place ~ ")") }}{% endmacro %}
{{ held(d, search, ["amounts"]) }}
SELECT id, CAST(sum(
    {{ amount(1) }}
{% for place in range(2, search.largest + 1) %}
    + CASE WHEN size >= {{ place }} THEN {{ amount(place) }} ELSE 0 END
{% endfor %}
) AS {{ d.double }}) / 1000000 AS money
FROM held
GROUP BY id
