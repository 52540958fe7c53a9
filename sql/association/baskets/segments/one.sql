-- One segment.
-- Reads: segments. Takes: root.
-- Returns: its name, baskets, min_count.
SELECT CAST(segment AS {{ d.text }}), baskets, min_count FROM {{ segments }} WHERE root = {{ root }}
