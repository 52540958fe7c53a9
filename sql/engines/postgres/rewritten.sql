-- The tables that this transaction has read, and that were rewritten, made or attached after its snapshot.
-- pg_class is read in the snapshot, while the functions see the present.
-- Reads: PostgreSQL's catalog.
-- Returns: name.
SELECT DISTINCT CAST(CAST(relation AS regclass) AS TEXT)
FROM pg_locks
LEFT JOIN pg_class ON pg_class.oid = relation
WHERE pid = pg_backend_pid() AND locktype = 'relation' AND pg_relation_filenode(relation) IS NOT NULL AND (
    pg_class.oid IS NULL AND (pg_identify_object('pg_class'::regclass, relation, 0)).type = 'table'
    OR relkind = 'r' AND relfilenode NOT IN (0, pg_relation_filenode(relation))
    OR relkind = 'r' AND relispartition <> (pg_partition_root(relation) IS NOT NULL)
)
