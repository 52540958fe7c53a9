{% from "sources/_times.sql" import is_real_time %}
-- The rows, each with its time in UTC, which is the zone of a run's session. A number stays as it is.
-- Reads: source. Takes: column, is_text, is_numeric.
-- Returns: the source's columns, parsed_time (NULL for text that is no time), row_time (NULL if it has none).
{% set text = d.nullif_blank("CAST(" ~ column ~ " AS " ~ d.text ~ ")") %}
SELECT parsed.*,
    CASE WHEN {{ "CAST(parsed_time AS " ~ d.double ~ ") <> " ~ d.nan if is_numeric else is_real_time(d, "parsed_time") }} THEN parsed_time END AS row_time
FROM (
    SELECT source.*,
{% if is_text %}
        -- An engine would take the 21 of 21-07-15 for the year.
        CAST(CASE WHEN {{ d.regexp_like(d.collate_binary(text, true), "'^[0-9]{4}-[0-9]{2}-[0-9]{2}'") }} THEN {{ d.utc_text("(" ~ text ~ ")") }} END AS {{ d.timestamp_ntz }})
{% else %}
        {{ column if is_numeric else "CAST(" ~ column ~ " AS " ~ d.timestamp_ntz ~ ")" }}
{% endif %}
        AS parsed_time
    FROM {{ source }} AS source
    {{ d.optimization_fence if is_text }}
) AS parsed
