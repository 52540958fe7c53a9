"""A file, frame or table becomes a relation of known columns."""
