"""`shortlist`: the few combinations of items that are most worth acting on."""
