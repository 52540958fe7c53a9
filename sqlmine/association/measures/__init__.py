"""The measures of a rule."""
