"""The trading post, and trades between coaches."""
