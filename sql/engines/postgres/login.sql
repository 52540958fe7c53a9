-- The session as it is found. The search path is still the caller's, so every function is qualified.
-- Takes: settings (their names).
-- Returns: the server's process id, whether it may make temporary objects, the schemas that it searches,
-- the default schema, and the value of each setting.
SELECT pg_catalog.pg_backend_pid(),
    pg_catalog.has_database_privilege(pg_catalog.current_database(), 'TEMP'),
    pg_catalog.current_schemas(true),
    pg_catalog.current_schema(){% for name in settings %},
    pg_catalog.current_setting({{ name }}){% endfor %}

