{% from "engines/postgres/_macros.sql" import parts %}
-- The runs of the results that the current role may read; and if it may write results here, those that have none.
-- A result has one owner, so a comment that somebody else has copied opens nothing.
-- Reads: history, PostgreSQL's catalog. Takes: schema.
-- Returns: the columns of sqlmine_runs.
SELECT *
FROM {{ history }}
WHERE lower(family || ': ' || name) IN (
        SELECT result FROM {{ parts(schema) }}
        GROUP BY result
        HAVING bool_or(has_any_column_privilege(oid, 'SELECT')) AND count(DISTINCT relowner) = 1
    )
    OR has_schema_privilege({{ schema }}, 'CREATE')
    AND lower(family || ': ' || name) NOT IN (SELECT result FROM {{ parts(schema) }} WHERE result IS NOT NULL)
