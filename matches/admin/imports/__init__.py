"""Importing and exporting results."""
