"""From the columns of a source to training records that are all integers."""
