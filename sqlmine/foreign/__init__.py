"""Databases that sqlmine does not mine in. It reads a table of one, or copies a result there."""
