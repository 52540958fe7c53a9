-- The comment that keeps a scratch table for a day, by the server's clock.
-- Takes: lease (how it begins).
-- Returns: comment.
SELECT {{ lease }} || CAST(clock_timestamp() AT TIME ZONE 'UTC' + INTERVAL '1 day' AS TEXT)
