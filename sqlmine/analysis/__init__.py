"""From thousands of rules to the few worth acting on."""
