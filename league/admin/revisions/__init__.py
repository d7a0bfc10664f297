"""Changing an approved roster, and judging the change."""
