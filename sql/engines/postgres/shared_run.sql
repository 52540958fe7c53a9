{% from "engines/postgres/_macros.sql" import parts %}
-- The row that is inserted into the shared view, if its role may write results here and claims nobody else's.
-- Reads: NEW, PostgreSQL's catalog. Takes: schema.
-- Returns: the columns of sqlmine_runs.
SELECT NEW.*
WHERE has_schema_privilege({{ schema }}, 'CREATE') AND (NEW.outcome <> 'done' OR NOT EXISTS (
    SELECT FROM {{ parts(schema) }}
    WHERE result = lower(NEW.family || ': ' || NEW.name) AND NOT pg_has_role(relowner, 'USAGE')
))
