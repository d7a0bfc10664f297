"""Games played on the table: what their coaches report, and how a report becomes a result."""
