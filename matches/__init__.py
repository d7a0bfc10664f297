"""Fixtures: their schedule, their resolution, their results and the table."""
