-- One row of sqlmine_runs.
-- Takes: a value for each column.
-- Returns: the columns of sqlmine_runs.
SELECT
    {{ run_id }} AS run_id,
    {{ name }} AS name,
    {{ family }} AS family,
    {{ command }} AS command,
    {{ source }} AS source,
    {{ options }} AS options,
    CAST({{ started_at }} AS TIMESTAMP) AS started_at,
    CAST({{ finished_at }} AS TIMESTAMP) AS finished_at,
    {{ outcome }} AS outcome,
    CAST({{ error or "NULL" }} AS {{ d.text }}) AS error,
    CAST({{ summary or "NULL" }} AS {{ d.text }}) AS summary,
    {{ format_version }} AS format_version,
    CAST({{ d.array(objects) }} AS {{ d.array_type(d.text) }}) AS objects
