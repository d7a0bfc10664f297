"""Entering and approving a team, and the pages that its own leads to."""
