"""`check`: the measures of one given rule."""
