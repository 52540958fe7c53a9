"""The SQL templates, installed as the package `sqlmine_sql`."""
